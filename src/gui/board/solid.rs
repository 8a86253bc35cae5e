//! Bloxorz in three dimensions, seen from above and a little to the left.

use std::f32::consts::FRAC_PI_2;

use egui::emath::TSTransform;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::scene::tile_in;
use super::scenery::{ARRIVAL, Scenery, Slab};
use super::textures::TextureCache;
use crate::editor::Play;
use crate::grid::{Area, Cell, Direction};
use crate::gui::widgets;
use crate::picture::parts::{footprint, landing};
use crate::picture::{self, Palette, rect_of, vector, wiring};
use crate::puzzle::bloxorz::{Block, Schematic, Terrain, Tile};
use crate::puzzle::{Ending, Move, Piece, Puzzle};

/// A place on the board, and a height above it.
type Point = (Pos2, f32);

const SLAB: f32 = 0.28;

#[derive(Clone, Copy)]
struct View {
    origin: Pos2,
    scale: f32,
}

impl View {
    /// Turned so little that "right" is still plainly to the right.
    fn flat((at, height): Point) -> Vec2 {
        let (sin, cos) = 0.36_f32.sin_cos();
        vec2(at.x * cos + at.y * sin, 0.62 * (at.y * cos - at.x * sin) - 0.78 * height)
    }

    /// The whole board if that leaves tiles large enough, and otherwise the part around `focus`.
    fn framing(area: Area, focus: Pos2, screen: Rect) -> Self {
        const SCALES: (f32, f32) = (17.0, 84.0);
        let corners = corners_of(rect_of(area)).into_iter().flat_map(|at| [(at, -0.5), (at, 1.6)]);
        let bounds = Rect::from_points(
            &corners.map(|point| Self::flat(point).to_pos2()).collect::<Vec<_>>(),
        );
        let fit = (screen.shrink(16.0).size() / bounds.size()).min_elem();
        let (center, scale) = if fit >= SCALES.0 {
            (bounds.center().to_vec2(), fit.min(SCALES.1))
        } else {
            (Self::flat((focus, 0.0)), 40.0)
        };
        Self { origin: screen.center() - center * scale, scale }
    }

    fn at(self, point: Point) -> Pos2 {
        self.origin + Self::flat(point) * self.scale
    }
}

fn corners_of(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

/// The block or a cube: four corners of its base, then the four above them.
struct Body {
    corners: [Point; 8],
    color: Color32,
}

impl Body {
    fn on(base: Rect, height: f32, color: Color32) -> Self {
        let corners = corners_of(base.shrink(0.02));
        Self {
            corners: std::array::from_fn(|index| {
                (corners[index % 4], if index < 4 { 0.0 } else { height })
            }),
            color,
        }
    }

    /// The one that moves comes first.
    fn of(piece: Piece, palette: &Palette) -> Vec<Self> {
        let height = if piece[0] == piece[1] { 2.0 } else { 1.0 };
        let waiting = Block(piece).is_split().then(|| {
            Self::on(rect_of(piece[1]), 1.0, palette.block.lerp_to_gamma(palette.floor, 0.65))
        });
        [Self::on(footprint(piece), height, palette.block)].into_iter().chain(waiting).collect()
    }

    fn center(&self) -> Point {
        let [(a, low), (b, high)] = [self.corners[0], self.corners[6]];
        (a.lerp(b, 0.5), (low + high) / 2.0)
    }

    /// Tips it in `direction`, about a level line through `pivot`.
    fn tip(&mut self, direction: Direction, pivot: Point, quarter_turns: f32) {
        let (ahead, (sin, cos)) =
            (vector(direction.offset()), (quarter_turns * FRAC_PI_2).sin_cos());
        for (at, height) in &mut self.corners {
            let (along, up) = ((*at - pivot.0).dot(ahead), *height - pivot.1);
            *at += ahead * (along * cos + up * sin - along);
            *height = pivot.1 + up * cos - along * sin;
        }
    }

    fn sink(&mut self, depth: f32, opacity: f32) {
        for corner in &mut self.corners {
            corner.1 -= depth;
        }
        self.color = self.color.gamma_multiply(opacity.clamp(0.0, 1.0));
    }

    fn paint(&self, painter: &Painter, view: View) {
        const FACES: [[usize; 4]; 6] =
            [[4, 5, 6, 7], [3, 2, 1, 0], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]];
        let black = Color32::from_black_alpha(self.color.a());
        for face in FACES {
            let points = face.map(|corner| view.at(self.corners[corner]));
            let (first, second) = (points[1] - points[0], points[2] - points[1]);
            // A face that is turned away winds the other way, and one seen edge on would draw as a spike.
            if first.x * second.y - first.y * second.x > 0.02 * view.scale * view.scale {
                let ([(a, low), (b, high)], center) =
                    ([self.corners[face[0]], self.corners[face[2]]], self.center());
                let (outwards, upwards) =
                    (a.lerp(b, 0.5) - center.0, (low + high) / 2.0 - center.1);
                let light = (upwards + 0.55 * outwards.y) / outwards.length().hypot(upwards);
                let edge = Stroke::new(1.0, self.color.lerp_to_gamma(black, 0.5));
                painter.add(Shape::convex_polygon(
                    points.into(),
                    self.color.lerp_to_gamma(black, 0.42 * (1.0 - light.min(1.0))),
                    edge,
                ));
            }
        }
    }
}

/// The bodies as they are at this instant, and whether they are on their way down through the board.
fn bodies(play: &Play, palette: &Palette) -> (Vec<Body>, bool) {
    let (last, ending) = (play.replay().last(), play.replay().ending);
    let Some(motion) = play.motion() else {
        return (
            if ending == Ending::Unfinished { Body::of(last.piece, palette) } else { Vec::new() },
            false,
        );
    };
    let (base, ahead) = (footprint(motion.from.piece), vector(motion.direction.offset()));
    let mut bodies = Body::of(motion.from.piece, palette);
    bodies[0].tip(
        motion.direction,
        (base.center() + ahead * base.size() / 2.0, 0.0),
        motion.progress.min(1.0),
    );
    let later = (motion.progress - 1.0).max(0.0);
    match ending {
        _ if later == 0.0 => {}
        Ending::Failed(_) => {
            let center = bodies[0].center();
            bodies[0].tip(motion.direction, center, 0.7 * later * later);
            for body in &mut bodies {
                body.sink(7.0 * later * later, 1.6 * (1.0 - later));
            }
        }
        // What has gone through the goal is hidden by its rim.
        Ending::Won => {
            for corner in &mut bodies[0].corners {
                corner.1 *= 1.0 - later * later;
            }
        }
        Ending::Unfinished => {
            // The two halves fly to their targets.
            let from = bodies[0].center().0;
            bodies = Body::of(last.piece, palette);
            for (body, height) in bodies.iter_mut().zip([1.0, 0.0]) {
                let back = (from - body.center().0) * (1.0 - later);
                for corner in &mut body.corners {
                    corner.0 += back;
                }
                body.sink(-(height + 6.0 * later) * (1.0 - later), 1.0);
            }
        }
    }
    (bodies, later > 0.0 && matches!(ending, Ending::Failed(_)))
}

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
        paint_tags(painter, view, wiring::tags(terrain, schematic, area, palette));
    }
    if let Some((direction, swaps)) = play.hint()
        && play.motion().is_none()
    {
        let piece = if swaps { [last.piece[1], last.piece[0]] } else { last.piece };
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

/// Each stays upright, over its own tile.
fn paint_tags(painter: &Painter, view: View, tags: Vec<picture::Shape>) {
    for tag in tags {
        let center = match &tag {
            picture::Shape::Rect { rect, .. } => rect.center(),
            picture::Shape::Text { center, .. } => *center,
            _ => continue,
        };
        let middle = center.floor() + Vec2::splat(0.5);
        let anchor = middle + vec2(0.0, 0.15);
        let to_screen = TSTransform::new(view.at((middle, 0.0)) - anchor * view.scale, view.scale);
        widgets::paint(painter, to_screen, [tag]);
    }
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
