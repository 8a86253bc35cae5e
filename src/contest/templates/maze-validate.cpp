#include "strict.h"

int main() {
    const int most = 1000000;
    int cases = 0;
    do {
        require(++cases <= 20, "there are at most 20 cases");
        int side = read_number(1, 10, ' ');
        long long total = read_number(1, most, ' ');
        total += read_number(1, most, '\n');
        for (int cell = 1; cell <= side * side; cell++) {
            total += read_number(1, most, cell % side == 0 ? '\n' : ' ');
        }
        require(total <= most, "the numbers of a case add up to at most 1,000,000");
        require(std::getchar() == '\n', "a blank line follows a case");
    } while (!at_end());
    return accept();
}
