#include "io/text.h"

#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Refuses overlong forms, surrogates and whatever lies past U+10FFFF. */
static size_t decode(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code > 0xf4)
        return 0;
    size_t length = 2U + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

size_t utf8_length(const char *text)
{
    uint32_t code = 0;
    return decode(text, &code);
}

/* XML has no place for U+FFFE and U+FFFF. */
static bool is_printable(uint32_t code)
{
    return code >= 0x20 && (code < 0x7f || code > 0x9f) && code != 0xfffe && code != 0xffff;
}

void text_put(FILE *file, const char *text)
{
    while (*text) {
        size_t plain = 0;
        uint32_t code = 0;
        for (size_t length = 0; (length = decode(text + plain, &code)) && is_printable(code);)
            plain += length;
        (void)fwrite(text, 1, plain, file);
        text += plain;
        if (*text)
            (void)fprintf(file, "\\x%02x", (uint8_t)*text++);
    }
}

json_t *json_text(const char *text)
{
    static const char replacement[] = {'\xef', '\xbf', '\xbd'};
    if (!text)
        return json_null();
    char *clean = malloc(sizeof replacement * strlen(text) + 1);
    if (!clean)
        return NULL;
    size_t size = 0;
    while (*text) {
        size_t length = utf8_length(text);
        size_t written = length ? length : sizeof replacement;
        memcpy(clean + size, length ? text : replacement, written);
        size += written;
        text += length ? length : 1;
    }
    json_t *string = json_stringn(clean, size);
    free(clean);
    return string;
}

static bool is_utf8(const char *text)
{
    for (size_t length = 0; *text; text += length) {
        length = (unsigned char)*text < 0x80 ? 1 : utf8_length(text);
        if (!length)
            return false;
    }
    return true;
}

/* NULL for UTF-8. Our files start with ASCII, so UTF-16 shows even without its mark. What
 * is neither comes from an old Windows editor. */
static const char *encoding_of(const unsigned char *text, size_t size)
{
    if (size >= 2 && ((text[0] == 0xFF && text[1] == 0xFE) || (text[0] && !text[1])))
        return "UTF-16LE";
    if (size >= 2 && ((text[0] == 0xFE && text[1] == 0xFF) || (!text[0] && text[1])))
        return "UTF-16BE";
    return is_utf8((const char *)text) ? NULL : "CP1252";
}

/* Replaces `*text` with as much of it as can be converted. False means no memory. */
static bool convert(const char *encoding, char **text, size_t *size, size_t *left)
{
    size_t room = 3 * *size;
    char *out = malloc(room + 1);
    if (!out)
        return false;
    iconv_t converter = iconv_open("UTF-8", encoding);
    char *from = *text, *to = out;
    *left = *size;
    if ((intptr_t)converter != -1) {
        (void)iconv(converter, &from, left, &to, &room);
        iconv_close(converter);
    }
    *to = 0;
    free(*text);
    *text = out;
    *size = (size_t)(to - out);
    return true;
}

bool text_to_utf8(char **text, size_t size, bool *is_whole)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const char *encoding = encoding_of((const unsigned char *)*text, size);
    size_t left = 0;
    if (encoding && !convert(encoding, text, &size, &left))
        return false;
    const char *plain = *text;
    *is_whole = !left && strlen(plain) == size;
    while (strncmp(plain, mark, 3) == 0)
        plain += 3;
    memmove(*text, plain, strlen(plain) + 1);
    return true;
}
