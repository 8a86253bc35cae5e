// Breadth-first search. A position is the current cell together with the one before it.
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

using Cell = std::pair<int, int>;
using Position = std::pair<Cell, Cell>;

static int fewest_moves(const std::map<Cell, int> &numbers, Cell start, Cell target) {
    std::vector<Position> layer = {{{0, 0}, start}};
    std::set<Position> seen;
    for (int moves = 2; !layer.empty(); moves++) {
        std::vector<Position> next_layer;
        for (Position position : layer) {
            Cell at = position.first, before = position.second;
            int sum = numbers.at(at) + numbers.at(before);
            for (Cell step : {Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}}) {
                Cell next = {at.first + step.first, at.second + step.second};
                if (next == before || next == start || !numbers.count(next) || sum % numbers.at(next) != 0) continue;
                if (next == target) return moves;
                if (seen.insert({next, at}).second) next_layer.push_back({next, at});
            }
        }
        layer.swap(next_layer);
    }
    return -1;
}

int main() {
    for (int side; std::cin >> side;) {
        std::map<Cell, int> numbers;
        Cell start = {0, -1}, target = {side - 1, side};
        std::cin >> numbers[start] >> numbers[target];
        for (int cell = 0; cell < side * side; cell++) std::cin >> numbers[{cell / side, cell % side}];
        int moves = fewest_moves(numbers, start, target);
        std::cout << (moves < 0 ? "Impossible" : std::to_string(moves)) << '\n';
    }
}
