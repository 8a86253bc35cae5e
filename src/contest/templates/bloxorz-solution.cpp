// Breadth-first search. A position is the rectangle of cells that the block covers.
#include <iostream>
#include <string>
#include <vector>

struct Position {
    int top, left, height, width;
};

// A roll swaps the block's length in its direction with how tall the block is.
static Position roll(Position at, int down, int right) {
    int tall = 2 / (at.height * at.width);
    if (down != 0) return {down > 0 ? at.top + at.height : at.top - tall, at.left, tall, at.width};
    return {at.top, right > 0 ? at.left + at.width : at.left - tall, at.height, tall};
}

static int fewest_moves(const std::vector<std::string> &board) {
    int rows = board.size(), cols = board[0].size();
    auto tile = [&](int row, int col) { return row < 0 || col < 0 || row >= rows || col >= cols ? '#' : board[row][col]; };
    std::vector<Position> layer;
    for (int cell = 0; layer.empty(); cell++) {
        int row = cell / cols, col = cell % cols;
        if (tile(row, col) == 'X') {
            layer.push_back({row, col, 1 + (tile(row + 1, col) == 'X'), 1 + (tile(row, col + 1) == 'X')});
        }
    }
    std::vector<char> seen(3 * rows * cols);
    const int directions[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int moves = 1; !layer.empty(); moves++) {
        std::vector<Position> next_layer;
        for (Position from : layer) {
            for (auto &direction : directions) {
                Position to = roll(from, direction[0], direction[1]);
                char first = tile(to.top, to.left), last = tile(to.top + to.height - 1, to.left + to.width - 1);
                bool stands = to.height == to.width;
                if (first == '#' || last == '#' || (stands && first == 'E')) continue;
                if (stands && first == 'O') return moves;
                char &mark = seen[3 * (to.top * cols + to.left) + (stands ? 0 : to.height)];
                if (!mark) next_layer.push_back(to);
                mark = true;
            }
        }
        layer.swap(next_layer);
    }
    return -1;
}

int main() {
    std::ios::sync_with_stdio(false);
    for (int rows, cols; std::cin >> rows >> cols && rows > 0;) {
        std::vector<std::string> board(rows);
        for (auto &row : board) std::cin >> row;
        int moves = fewest_moves(board);
        std::cout << (moves < 0 ? "Impossible" : std::to_string(moves)) << '\n';
    }
}
