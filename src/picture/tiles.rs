//! Each tile in the unit square. They differ in pattern as well as colour.

use ecolor::Color32;

use super::UNIT;
use super::{Palette, Shape};
use crate::puzzle::bloxorz::Tile;

fn darker(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(Color32::BLACK, amount)
}

fn slab(color: Color32, emblem: impl IntoIterator<Item = Shape>) -> Vec<Shape> {
    let lip = Shape::rect([0.025, 0.025, 0.975, 0.975], 0.09, darker(color, 0.2));
    [lip, Shape::rect([0.025, 0.025, 0.975, 0.93], 0.09, color)].into_iter().chain(emblem).collect()
}

/// What a switch or a split tile has on its slab.
pub fn emblem(trigger: Tile, palette: &Palette) -> Vec<Shape> {
    tile(trigger, palette).split_off(slab(palette.floor, []).len())
}

pub fn tile(tile: Tile, palette: &Palette) -> Vec<Shape> {
    let &Palette { floor, fragile, block, goal, switch, bridge, split, .. } = palette;
    let hole = Shape::rect([0.025, 0.025, 0.975, 0.975], 0.09, palette.hole);
    match tile {
        Tile::Hole => vec![hole],
        Tile::Floor => slab(floor, []),
        Tile::Fragile => {
            let cracks: [&[_]; 3] = [
                &[[0.2, 0.06], [0.38, 0.34], [0.3, 0.52], [0.56, 0.66], [0.62, 0.9]],
                &[[0.38, 0.34], [0.66, 0.28], [0.93, 0.42]],
                &[[0.3, 0.52], [0.07, 0.7]],
            ];
            slab(fragile, cracks.map(|points| Shape::line(points, 0.035, darker(fragile, 0.3))))
        }
        Tile::Start => slab(
            floor,
            [Shape::frame(0.18, 0.08, 0.08, block), Shape::disc([0.5, 0.5], 0.08, block)],
        ),
        Tile::Goal => slab(
            goal,
            [
                Shape::rect([0.2, 0.18, 0.8, 0.78], 0.06, Color32::WHITE),
                Shape::rect([0.27, 0.25, 0.73, 0.71], 0.03, darker(goal, 0.75)),
            ],
        ),
        Tile::SoftSwitch => slab(
            floor,
            [(0.33, switch), (0.24, Color32::WHITE), (0.19, switch)]
                .map(|(radius, color)| Shape::disc([0.5, 0.48], radius, color)),
        ),
        Tile::HeavySwitch => slab(
            floor,
            Shape::cross(UNIT.shrink(0.25).translate(0.02 * emath::Vec2::UP), 0.19, switch),
        ),
        Tile::ExtendedBridge => slab(
            bridge,
            [0.26, 0.48, 0.7]
                .map(|y| Shape::line(&[[0.1, y], [0.9, y]], 0.04, darker(bridge, 0.35))),
        ),
        Tile::RetractedBridge => {
            let corners = [(0.09, 0.09), (0.09, 0.91), (0.91, 0.09), (0.91, 0.91)].map(
                |(x, y): (f32, f32)| {
                    let inwards = |edge: f32| edge + 0.25 * (0.5 - edge).signum();
                    Shape::line(&[[inwards(x), y], [x, y], [x, inwards(y)]], 0.07, bridge)
                },
            );
            [hole].into_iter().chain(corners).collect()
        }
        Tile::Split => slab(
            floor,
            [
                Shape::rect([0.14, 0.13, 0.44, 0.43], 0.05, split),
                Shape::rect([0.56, 0.53, 0.86, 0.83], 0.05, split),
                Shape::line(&[[0.78, 0.2], [0.22, 0.76]], 0.05, split),
            ],
        ),
    }
}
