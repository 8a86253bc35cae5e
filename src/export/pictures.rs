//! Which boards go into a picture, and how.

use std::ops::Range;

use anyhow::{Result, ensure};

use crate::insight::{Legs, SHORT_ROUTE};
use crate::pack::Numbered;
use crate::picture::{self, Panel, PictureFormat, PictureStyle, Sheet};
use crate::puzzle::bloxorz::Schematic;
use crate::puzzle::{Board, Replay};
use crate::solve::{Control, Solver};

/// Past this, no number could be read.
const LARGEST_MAZE: i32 = 200;
/// A strip of more cells than this would be too small to follow, so the route is drawn whole.
const MOST_STRIP_CELLS: usize = 16_000;

impl PictureStyle {
    pub fn suffix(self) -> &'static str {
        match self.format {
            PictureFormat::Png => ".png",
            PictureFormat::Svg => ".svg",
        }
    }

    /// One picture of `levels`. Several go side by side, under the pack's `title`.
    pub fn draw(
        self,
        title: &str,
        levels: &[Numbered],
        control: &Control,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<u8>> {
        ensure!(!levels.is_empty(), "there is no level to draw");
        let mut replays = Vec::new();
        for level in levels {
            let board = &level.level.board;
            ensure!(
                board.maze().is_none_or(|maze| maze.side() <= LARGEST_MAZE),
                "{} is over the limit of {LARGEST_MAZE} × {LARGEST_MAZE} for a picture of a maze",
                level.mention()
            );
            let verdict =
                self.with_solution.then(|| Solver::default().solve_level(level.level, control));
            if let Some(verdict) = &verdict
                && verdict.solution().is_none()
            {
                warnings
                    .push(format!("{} has no solution to draw: it is {verdict}", level.mention()));
            }
            replays.push(verdict.and_then(|verdict| verdict.replay(board)));
        }
        let mut panels = Vec::new();
        for (level, replay) in levels.iter().zip(&replays) {
            let board = &*level.level.board;
            let name = if levels.len() > 1 {
                format!("{}. {}", level.index + 1, level.name())
            } else {
                String::new()
            };
            let panel =
                |caption| Panel { caption, has_rulers: self.has_rulers, ..Panel::plain(board) };
            let Some(replay) = replay else {
                panels.push(panel(name));
                continue;
            };
            let (drawn, legs) = (legs_to_draw(board, replay), legs_of(board, replay));
            for (index, moves) in drawn.iter().enumerate() {
                let caption = match (drawn.len(), levels.len()) {
                    (1, _) => name.clone(),
                    (_, 1) => format!(
                        "Leg {}: {}",
                        index + 1,
                        legs.describe(legs.all()[index], board, replay)
                    ),
                    (count, _) => format!("{name}, leg {} of {count}", index + 1),
                };
                panels.push(panel(caption).with_leg(replay, moves.clone()));
            }
        }
        let name = if let [only] = levels { only.name() } else { title.into() };
        let svg = Sheet { name: &name, panels, style: self }.to_svg();
        match self.format {
            PictureFormat::Png => picture::png(&svg),
            PictureFormat::Svg => Ok(svg.into()),
        }
    }
}

fn legs_of(board: &Board, replay: &Replay) -> Legs {
    Legs::new(board, &board.terrain().map(Schematic::new).unwrap_or_default(), replay)
}

/// The moves that each get a board of their own. A long solution has several, so that it can be followed.
pub fn legs_to_draw(board: &Board, replay: &Replay) -> Vec<Range<usize>> {
    let legs = legs_of(board, replay);
    if replay.moves() <= SHORT_ROUTE || legs.all().len() * board.area().size() > MOST_STRIP_CELLS {
        return Vec::from_iter(std::iter::once(0..replay.moves()));
    }
    legs.all().iter().map(|leg| leg.from..leg.to).collect()
}

#[cfg(test)]
mod tests {
    use ecolor::Color32;
    use resvg::tiny_skia::Pixmap;
    use resvg::usvg::roxmltree::Document;

    use super::*;
    use crate::pack::{Level, Pack};
    use crate::picture::Palette;
    use crate::testing::{SAMPLE_MAZE, board, first_board, wired};

    fn draw(levels: &[Level], style: PictureStyle) -> Vec<u8> {
        let pack = Pack::of(levels.to_vec());
        style
            .draw("Pack", &Vec::from_iter(pack.numbered()), &Control::default(), &mut Vec::new())
            .unwrap()
    }

    fn pixels(level: Level, style: PictureStyle) -> Pixmap {
        Pixmap::decode_png(&draw(&[level], style)).unwrap()
    }

    fn texts(levels: &[Level], style: PictureStyle) -> Vec<String> {
        let svg =
            String::from_utf8(draw(levels, PictureStyle { format: PictureFormat::Svg, ..style }))
                .unwrap();
        let document = Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        texts.filter_map(|node| node.text()).map(String::from).collect()
    }

    fn has_color(pixmap: &Pixmap, color: Color32) -> bool {
        pixmap.data().chunks(4).any(|pixel| pixel == color.to_array())
    }

    #[test]
    fn a_title_rulers_and_a_legend_are_text_and_only_there_when_asked_for() {
        let mut levels = [Level::new(board("XE.O"))];
        levels[0].about.name = "</title><script>&\u{1}\u{ffff}".into();
        assert_eq!(texts(&levels, PictureStyle::default()), [""; 0]);
        let style = PictureStyle {
            has_title: true,
            has_rulers: true,
            has_legend: true,
            ..PictureStyle::default()
        };
        let texts = texts(&levels, style);
        assert!(
            ["</title><script>&  ", "3", "Fragile tile"]
                .iter()
                .all(|&text| texts.contains(&text.into()))
        );
    }

    #[test]
    fn the_solution_is_drawn_only_when_asked_for() {
        let [plain, solved] = [false, true].map(|with_solution| {
            pixels(Level::new(board("XEEO")), PictureStyle { with_solution, ..Default::default() })
        });
        assert!(
            has_color(&plain, Palette::LIGHT.fragile)
                && !has_color(&plain, Palette::LIGHT.route[0])
        );
        assert!(has_color(&solved, Palette::LIGHT.route[0]));
    }

    #[test]
    fn a_long_solution_has_a_panel_for_each_leg_and_a_pack_one_for_each_level() {
        let level = Level::new(wired(
            "X.........S..-..........O",
            "switches: [(at: (0, 10), extend: [(0, 13)])]",
        ));
        let style = PictureStyle { with_solution: true, ..PictureStyle::default() };
        assert!(
            texts(std::slice::from_ref(&level), style)
                .iter()
                .any(|text| text.starts_with("Leg 1: 7 moves, then"))
        );
        assert!(texts(&[level.clone(), level], style).contains(&"2. Level 2, leg 2 of 2".into()));
    }

    #[test]
    fn the_pin_is_drawn_when_another_route_is_as_short() {
        let style = PictureStyle {
            with_solution: true,
            format: PictureFormat::Svg,
            ..PictureStyle::default()
        };
        let [across, down] = ["RRDR", "RDRR"].map(|moves| {
            let pin = Some(crate::puzzle::Solution::parse(moves).unwrap().into());
            draw(&[Level { pin, ..Level::new(first_board("2 1 1\n1 1\n1 1")) }], style)
        });
        assert_ne!(across, down);
    }

    #[test]
    fn a_huge_detailed_board_stays_within_what_the_renderer_parses() {
        let level = Level::new(board(&format!("{} ", "E".repeat(498)).repeat(498)));
        let svg = draw(
            &[level],
            PictureStyle { format: PictureFormat::Svg, size: Some(8192), ..Default::default() },
        );
        let tree = resvg::usvg::Tree::from_data(&svg, &Default::default()).unwrap();
        assert_eq!(tree.patterns().len(), 1);
    }

    #[test]
    fn a_maze_has_its_numbers_and_its_way_in() {
        let [first, second] = [SAMPLE_MAZE, &SAMPLE_MAZE.replace('7', "9")]
            .map(|text| pixels(Level::new(first_board(text)), PictureStyle::default()));
        assert!(first != second && has_color(&first, Palette::LIGHT.maze_route[0]));
    }

    #[test]
    fn a_picture_has_the_size_asked_for_or_at_most_the_usual_one() {
        let wide = || Level::new(board(&format!("X{}O", "E.".repeat(900))));
        let pixmap = pixels(wide(), PictureStyle::default());
        assert!(pixmap.width() == 4096 && has_color(&pixmap, Palette::LIGHT.fragile));
        assert_eq!(
            pixels(wide(), PictureStyle { size: Some(300), ..PictureStyle::default() }).width(),
            300
        );
    }
}
