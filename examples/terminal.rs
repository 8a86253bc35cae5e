//! A small game for a terminal: `cargo run --example terminal -- levels/mechanisms.ron`.

use std::error::Error;
use std::io;

use bloxsmith::{Direction, Game, Layout, Level, Move, Pack, Progress};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a pack to play")?;
    let (pack, warnings) = Pack::parse_with_warnings(std::fs::read(path)?)?;
    for warning in warnings {
        eprintln!("{warning}");
    }
    println!(
        "Type letters, then Enter: u, d, l and r move, s swaps cubes, and z takes a move back."
    );
    for level in pack.levels() {
        println!("\n{}\n{}", level.name().unwrap_or("Next level"), level.notes());
        if !play(level)? {
            break;
        }
    }
    Ok(())
}

/// Gives false if the input ends first.
fn play(level: &Level) -> Result<bool, Box<dyn Error>> {
    let (mut game, layout) = (Game::new(level)?, level.layout());
    draw(&game, &layout);
    for line in io::stdin().lines() {
        for letter in line?.to_lowercase().chars() {
            let step = match letter {
                'u' => Move::Go(Direction::Up),
                'd' => Move::Go(Direction::Down),
                'l' => Move::Go(Direction::Left),
                'r' => Move::Go(Direction::Right),
                's' => Move::Swap,
                'z' => {
                    game.undo();
                    continue;
                }
                _ => continue,
            };
            match game.play(step) {
                Progress::Won => {
                    println!("Solved in {} moves", game.moves());
                    return Ok(true);
                }
                Progress::Fell => println!("You would fall."),
                Progress::Refused => println!("You can't do that."),
                _ => {}
            }
        }
        draw(&game, &layout);
    }
    Ok(false)
}

fn draw(game: &Game, layout: &Layout) {
    match layout {
        Layout::Bloxorz(level) => {
            for (row, tiles) in (0..).zip(&level.tiles) {
                for cell in (0..tiles.len() as i32).map(|col| (row, col)) {
                    let symbol = game.tile(cell).map_or('#', |tile| tile.symbol());
                    print!("{}", if game.cells().contains(&cell) { '@' } else { symbol });
                }
                println!();
            }
        }
        Layout::Maze(maze) => {
            println!(
                "In from {} at the top left, and out to {} at the bottom right.",
                maze.start, maze.target
            );
            for (row, numbers) in (0..).zip(&maze.numbers) {
                for (col, number) in (0..).zip(numbers) {
                    print!("{number:>4}{}", if game.cells()[0] == (row, col) { '@' } else { ' ' });
                }
                println!();
            }
        }
        _ => println!("This game can't draw that puzzle."),
    }
}
