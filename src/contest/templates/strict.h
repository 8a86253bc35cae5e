// Reads standard input one byte at a time, so that no stray space or line end gets through.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void require(bool holds, const char *rule) {
    if (!holds) {
        std::fprintf(stderr, "invalid input: %s\n", rule);
        std::exit(43);
    }
}

inline bool at_end() {
    return std::ungetc(std::getchar(), stdin) == EOF;
}

// A number with no sign and no leading zero, followed by `separator`.
inline int read_number(int least, int most, int separator) {
    long long value = 0;
    int digits = 0, next;
    while ((next = std::getchar()) >= '0' && next <= '9') {
        require(digits++ == 0 || value > 0, "a number has no leading zero");
        value = 10 * value + (next - '0');
        require(value <= most, "a number is within its limits");
    }
    require(digits > 0 && value >= least, "a number is within its limits");
    require(next == separator, "one space or one line feed follows a number");
    return static_cast<int>(value);
}

inline int accept() {
    require(at_end(), "nothing follows the last case");
    return 42;
}
