//! Bloxorz in three dimensions, seen from above and a little to the left.

use egui::emath::TSTransform;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Painter, Rect, Shape, Vec2, pos2, vec2};

use super::bodies::{Body, bodies};
use super::projection::{Point, View, corners_of};
use super::scene::tile_in;
use super::scenery::{ARRIVAL, Scenery, Slab};
use super::textures::TextureCache;
use crate::editor::Play;
use crate::grid::{Area, Cell};
use crate::gui::widgets;
use crate::picture::parts::{footprint, landing};
use crate::picture::{Palette, rect_of, wiring};
use crate::puzzle::bloxorz::{Block, Schematic, Terrain, Tile};
use crate::puzzle::{Ending, Move, Puzzle};

const SLAB: f32 = 0.28;

/// With a `schematic`, the switches and bridges wear their letters.
pub fn paint(
    painter: &Painter,
    terrain: &Terrain,
    play: &Play,
    schematic: Option<&Schematic>,
    textures: &mut TextureCache,
    palette: &Palette,
) {
    const SEEN_AROUND: i32 = 36;
    let last = play.replay().last();
    let frame =
        play.motion().filter(|motion| motion.progress < 1.0).map_or(last, |motion| &motion.from);
    let (mut bodies, is_falling) = bodies(play, palette);
    if play.moves_made() == 0 {
        let left = 1.0 - (play.age / ARRIVAL).min(1.0);
        bodies[0].sink(-5.0 * left * (2.0 - left), 3.0 * (1.0 - left));
    }
    let focus = bodies.first().map_or(footprint(last.piece).center(), |body| body.center().0);
    let view = View::framing(terrain.tiles.area(), focus, painter.clip_rect());
    let Some(area) =
        Area::from(frame.piece[0]).expanded(2 * SEEN_AROUND).intersection(terrain.tiles.area())
    else {
        return;
    };

    let broken = match play.replay().ending {
        Ending::Failed(Move::Go(direction)) if is_falling || play.motion().is_none() => {
            Some(Block(last.piece).moved(direction).0)
        }
        _ => None,
    };
    paint_backdrop(painter, palette);
    let scenery = Scenery { play, frame, source: last.piece[0] };
    let mut meshes = [(); 3].map(|()| Mesh::with_texture(textures.atlas(painter.ctx(), palette)));
    let screen = painter.clip_rect().expand(2.0 * view.scale);
    for cell in
        area.cells().map(|cell| Cell::new(cell.row, area.left + area.right() - 1 - cell.col))
    {
        let tile = tile_in(terrain, Some(frame), cell);
        let center = rect_of(cell).center();
        let has_broken = tile == Tile::Fragile && broken == Some([cell; 2]);
        if tile != Tile::Hole && !has_broken && screen.contains(view.at((center, 0.0))) {
            let hides_block =
                is_falling && View::flat((center, 0.0)).y > View::flat((focus, 0.0)).y + 0.1;
            let (mesh, slab) =
                (&mut meshes[usize::from(hides_block)], scenery.slab(terrain, cell, tile));
            add_slab(mesh, view, cell, slab, palette);
            if slab.is_at_rest() && tile != Tile::RetractedBridge && !is_falling {
                add_shadows(mesh, view, cell, &bodies);
            }
            let is_behind = frame.piece.iter().any(|own| (cell.row, own.col) < (own.row, cell.col));
            if (tile.is_trigger() || tile == Tile::Goal)
                && is_behind
                && !frame.piece.contains(&cell)
                && play.motion().is_none()
                && slab.is_at_rest()
                && !bodies.is_empty()
            {
                let top = corners_of(rect_of(cell)).map(|at| (at, 0.0));
                add_quad(
                    &mut meshes[2],
                    view,
                    top,
                    TextureCache::sprite(Some(tile)),
                    Color32::WHITE.gamma_multiply(0.55),
                );
            }
        }
    }
    // What the block stands in front of shows through it.
    let [behind, in_front, showing_through] = meshes;
    painter.add(behind);
    if let Some(schematic) = schematic.filter(|_| play.replay().ending != Ending::Won) {
        // Each stays upright, over its own tile.
        for tag in wiring::tags(terrain, schematic, area, palette) {
            let middle = tag.rect.center().floor() + Vec2::splat(0.5);
            let shift = view.at((middle, 0.0)) - (middle + vec2(0.0, 0.15)) * view.scale;
            widgets::paint(painter, TSTransform::new(shift, view.scale), tag.shapes());
        }
    }
    if let Some((piece, direction)) = play.hint().filter(|_| play.motion().is_none()) {
        let landing = landing(Puzzle::Bloxorz, piece, direction);
        let points = corners_of(landing.shrink(0.08)).map(|at| view.at((at, 0.0)));
        painter.add(Shape::convex_polygon(
            points.into(),
            palette.split.gamma_multiply(0.35),
            (3.0, palette.split),
        ));
    }
    bodies.sort_by(|a, b| {
        View::flat((a.center().0, 0.0)).y.total_cmp(&View::flat((b.center().0, 0.0)).y)
    });
    for body in &bodies {
        body.paint(painter, view);
    }
    painter.add(in_front);
    painter.add(showing_through);
}

fn add_quad(mesh: &mut Mesh, view: View, points: [Point; 4], sprite: Rect, color: Color32) {
    let first = mesh.vertices.len() as u32;
    for (point, uv) in points.into_iter().zip(corners_of(sprite)) {
        mesh.vertices.push(Vertex { pos: view.at(point), uv, color });
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

/// Dusk: warm low down, as if lit from under the board.
fn paint_backdrop(painter: &Painter, palette: &Palette) {
    let (screen, mut mesh) = (painter.clip_rect(), Mesh::default());
    let sky = palette.backdrop.lerp_to_gamma(palette.block, 0.1);
    let glow = palette.backdrop.lerp_to_gamma(Color32::from_rgb(0xe0, 0x6a, 0x3c), 0.42);
    let haze = sky.lerp_to_gamma(palette.switch, 0.22);
    mesh.colored_vertex(screen.lerp_inside(vec2(0.5, 0.62)), haze);
    let rim = [
        (0.0, 0.0, sky),
        (1.0, 0.0, sky),
        (1.0, 0.62, sky),
        (1.0, 1.0, haze),
        (0.5, 1.0, glow),
        (0.0, 1.0, haze),
        (0.0, 0.62, sky),
    ];
    for (index, (x, y, color)) in (1..).zip(rim) {
        mesh.colored_vertex(screen.lerp_inside(vec2(x, y)), color);
        mesh.add_triangle(0, index, index % rim.len() as u32 + 1);
    }
    painter.add(mesh);
}

/// The part of each body's shadow that falls on `cell`. A taller body's is longer, and three layers soften it.
fn add_shadows(mesh: &mut Mesh, view: View, cell: Cell, bodies: &[Body]) {
    for body in bodies {
        let below = Rect::from_points(&body.corners.map(|(at, _)| at));
        let height = body.center().1.min(1.0);
        for reach in [0.25, 0.5, 0.8] {
            let shadow = below
                .union(below.translate(vec2(0.7, 0.45) * height * reach))
                .expand(0.12 * reach * height);
            let part = shadow.intersect(rect_of(cell).shrink(0.035));
            if part.is_positive() {
                let color = Color32::from_black_alpha(body.color.a() / 7);
                add_quad(
                    mesh,
                    view,
                    corners_of(part).map(|at| (at, 0.0)),
                    TextureCache::sprite(None),
                    color,
                );
            }
        }
    }
}

fn add_slab(mesh: &mut Mesh, view: View, cell: Cell, slab: Slab, palette: &Palette) {
    let mut quad = |points: [Point; 4], sprite, color: Color32| {
        add_quad(
            mesh,
            view,
            points.map(|point| slab.place(cell, point)),
            sprite,
            color.gamma_multiply(slab.opacity),
        );
    };
    if slab.tile != Tile::RetractedBridge {
        let rect = rect_of(cell).shrink(0.035);
        let has_own_color = matches!(slab.tile, Tile::Fragile | Tile::ExtendedBridge | Tile::Goal);
        let side = if has_own_color { palette.tile(slab.tile) } else { palette.floor };
        let depth = if slab.tile == Tile::Fragile { SLAB / 2.0 } else { SLAB };
        let corner = pos2(rect.left(), rect.bottom());
        for (end, shade) in [(rect.left_top(), 0.5), (rect.right_bottom(), 0.35)] {
            let points = [(corner, 0.0), (end, 0.0), (end, -depth), (corner, -depth)];
            quad(points, TextureCache::sprite(None), side.lerp_to_gamma(Color32::BLACK, shade));
        }
    }
    quad(
        corners_of(rect_of(cell)).map(|at| (at, 0.0)),
        TextureCache::sprite(Some(slab.tile)),
        Color32::WHITE,
    );
}
