#include "app/test/verdicts.h"

#include "app/print.h"
#include "golden/record.h"
#include "golden/report.h"

#include <string.h>

void print_explanation(const json_t *result, const char *indent)
{
    for (const char *line = text_at(result, "message"); *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        print_line(stdout, "%s%.*s", indent, (int)length, line);
        line += length;
    }
}

bool write_reports(const json_t *results, const struct options *options, cb_error *error)
{
    bool is_one_of_many = options->shard.count > 1;
    return (!options->junit || report_junit(options->junit, results, error)) &&
           (!options->report || report_page(options->report, results, is_one_of_many, error));
}
