#include <utility>
#include <vector>

#include "strict.h"

static void read_board(int rows, int cols) {
    std::vector<std::pair<int, int>> starts;
    int goals = 0;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            int tile = std::getchar();
            bool inside = row > 0 && col > 0 && row < rows - 1 && col < cols - 1;
            bool is_tile = tile == '.' || tile == 'E' || tile == 'X' || tile == 'O';
            require(tile == '#' || (inside && is_tile), "tiles are known, and the border is all holes");
            if (tile == 'X') starts.push_back({row, col});
            goals += tile == 'O';
        }
        require(std::getchar() == '\n', "a line feed follows a row");
    }
    bool lies = starts.size() == 2 &&
                std::abs(starts[0].first - starts[1].first) + std::abs(starts[0].second - starts[1].second) == 1;
    require(starts.size() == 1 || lies, "there is one start");
    require(goals == 1, "there is one goal");
}

int main() {
    for (int cases = 0, cells = 0;; cases++) {
        int rows = read_number(0, 500, ' '), cols = read_number(0, 500, '\n');
        if (rows == 0 && cols == 0) {
            require(cases > 0, "there is a case");
            return accept();
        }
        require(rows >= 3 && cols >= 3, "a board is at least 3 by 3");
        cells += rows * cols;
        require(cases < 200, "there are at most 200 cases");
        require(cells <= 1000000, "the boards have at most 1,000,000 cells in all");
        read_board(rows, cols);
    }
}
