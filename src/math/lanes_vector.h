/* What the compiler's vector extensions provide for any width. An instruction set's header defines
 * LANES and includes this; lanes_scalar.h says what each operation means, but for these,
 * which only vectors have:
 *
 * least_lane    is the least of the lanes' values.
 * chosen_lanes  has the numbers of the chosen lanes side by side, and rubbish after them.
 * store_chosen  writes the chosen lanes side by side, and rubbish after them, and returns how many.
 * load_chosen   is the reverse, for the lanes that `bits` has. The others get rubbish.
 * mask_of       is the reverse of mask_bits.
 * load_ranked   gives each lane from[its rank], which is how many of `bits` are set below its own.
 * load_splat    is splat_int(*from), in one load. */
#pragma once

typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t integer __attribute__((vector_size(4 * LANES)));
typedef uint32_t word __attribute__((vector_size(4 * LANES)));
typedef uint16_t halves __attribute__((vector_size(4 * LANES)));
typedef int16_t signed_halves __attribute__((vector_size(4 * LANES)));

struct quad {
    word at[4];
};

/* Lanes are read back from memory, since loads are cheaper than extracting them one by one. */
struct spilled {
    uint32_t at[LANES];
};

INLINE void spill(struct spilled *to, integer value)
{
    memcpy(to, &value, sizeof value);
    __asm__("" : "+m"(*to));
}

INLINE integer truncated(real value)
{
    return __builtin_convertvector(value, integer);
}

INLINE real to_real(integer value)
{
    return __builtin_convertvector(value, real);
}

INLINE integer lane_numbers(void)
{
    integer numbers = {0};
    UNROLLED for (int i = 0; i < LANES; i++) numbers[i] = i;
    return numbers;
}

INLINE int32_t first_lane(integer value)
{
    return value[0];
}

INLINE int32_t least_lane(integer value)
{
    int32_t least = value[0];
    UNROLLED for (int i = 1; i < LANES; i++) least = value[i] < least ? value[i] : least;
    return least;
}

INLINE word pair_add(word a, word b)
{
    return (word)((halves)a + (halves)b);
}

INLINE word pair_subtract(word a, word b)
{
    return (word)((halves)a - (halves)b);
}

INLINE word pair_multiply(word a, word b)
{
    return (word)((halves)a * (halves)b);
}

INLINE word pair_shift_down(word pair, int bits)
{
    return (word)((halves)pair >> bits);
}

/* Without mask registers, a comparison fills each lane with ones or zeros. */
#ifndef MASK_REGISTERS
typedef integer mask;

INLINE mask less(real a, real b)
{
    return a < b;
}

INLINE mask at_most(real a, real b)
{
    return a <= b;
}

INLINE mask less_int(integer a, integer b)
{
    return a < b;
}

INLINE mask equal_int(integer a, integer b)
{
    return a == b;
}

INLINE mask mask_not(mask lanes)
{
    return ~lanes;
}
#endif
