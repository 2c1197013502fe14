/* Visits every k in a range, computes floor(k*phi) with this machine's own floating-point types, and
 * prints each k where the result is wrong. The output is the CSV that `phloor scan` writes.
 *
 *     cc -O2 visit.c -o visit -lm
 *     ./visit 1 1e9 double long-double
 *
 * The types are float, double and long-double, and all three are tried if none is named.
 * Do not compile it with -ffast-math, which changes the arithmetic.
 */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST INT64_C(1000000000000000000)

enum type { FLOAT, DOUBLE, LONG_DOUBLE, TYPES };
static const char *const type_names[TYPES] = {"float", "double", "long-double"};
static const int precisions[TYPES] = {FLT_MANT_DIG, DBL_MANT_DIG, LDBL_MANT_DIG};

/* Returns floor(k*phi), given a value that is at most 3 below it. Since phi^2 = phi + 1, a positive n
 * is below k*phi exactly when n^2 - n*k - k^2 is negative. That difference is smaller than 2^63 here,
 * so arithmetic modulo 2^64 gets its sign right. */
static int64_t raise_to_floor(int64_t guess, uint64_t k) {
    uint64_t n = guess + 1;
    while ((n * n - n * k - k * k) >> 63) n++;
    return n - 1;
}

static int64_t exact(int64_t k) {
    if (k < 0) return -exact(-k) - 1;
    return k == 0 ? 0 : raise_to_floor(2 * exact(k / 2), k);
}

/* Each value goes through a volatile variable, so that it is rounded to its type on every processor. */
static volatile float phi_float;
static volatile double phi_double;
static volatile long double phi_long_double;

static int64_t computed(enum type type, int64_t k) {
    if (type == FLOAT) {
        volatile float factor = k, product = factor * phi_float;
        return floorf(product);
    }
    if (type == DOUBLE) {
        volatile double factor = k, product = factor * phi_double;
        return floor(product);
    }
    volatile long double factor = k, product = factor * phi_long_double;
    return k < 0 ? floorl(product) : product; /* The conversion truncates, and is much quicker. */
}

/* phloor names a type by its format, because long double differs from machine to machine. */
static const char *model_name(enum type type) {
    switch (precisions[type]) {
        case 24: return "f32";
        case 53: return "f64";
        case 64: return "f80";
        case 113: return "f128";
        default: return type_names[type];
    }
}

static void usage(void) {
    fputs("usage: visit FROM TO [float] [double] [long-double]\n"
          "FROM and TO are whole numbers such as 2584 or 1e9, with -1e18 <= FROM <= TO <= 1e18.\n", stderr);
    exit(2);
}

static int64_t read_whole(const char *text) {
    char *end;
    int64_t n = strtoll(text, &end, 10);
    long zeros = end != text && end[0] == 'e' && end[1] ? strtol(end + 1, &end, 10) : 0;
    for (; zeros > 0 && zeros <= 18 && n >= -LARGEST / 10 && n <= LARGEST / 10; zeros--) n *= 10;
    if (end == text || *end || zeros != 0 || n < -LARGEST || n > LARGEST) usage();
    return n;
}

int main(int argc, char **argv) {
    if (argc < 3) usage();
    int64_t first = read_whole(argv[1]), last = read_whole(argv[2]);
    if (first > last) usage();

    enum type chosen[TYPES];
    int count = 0;
    for (int i = 0; i < (argc > 3 ? argc - 3 : TYPES); i++) {
        enum type type = argc > 3 ? FLOAT : (enum type)i;
        while (argc > 3 && strcmp(argv[3 + i], type_names[type]) && strcmp(argv[3 + i], model_name(type)))
            if (++type == TYPES) usage();
        int is_new = 1; /* On some machines, long double is double. */
        for (int j = 0; j < count; j++) is_new &= precisions[chosen[j]] != precisions[type];
        if (is_new) chosen[count++] = type;
    }

    phi_float = (1 + sqrtf(5)) / 2;
    phi_double = (1 + sqrt(5)) / 2;
    phi_long_double = (1 + sqrtl(5)) / 2;
    puts("k,model,exact,computed,error");
    for (int64_t k = first, floor_k = 0; k <= last; k++) {
        floor_k = k == first || k <= 0 ? exact(k) : raise_to_floor(floor_k + 1, k);
        for (int i = 0; i < count; i++) {
            int64_t value = computed(chosen[i], k);
            if (value != floor_k)
                printf("%" PRId64 ",%s,%" PRId64 ",%" PRId64 ",%" PRId64 "\n",
                       k, model_name(chosen[i]), floor_k, value, value - floor_k);
        }
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("visit: cannot write the list");
        return 3;
    }
    return 0;
}
