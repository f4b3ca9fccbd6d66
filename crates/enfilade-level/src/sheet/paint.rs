//! From a sheet whose meanings are known to a level, and an account of what was done.

use enfilade_nav::{Cell, Terrain};

use super::legend::{Reading, Verdict};
use super::shape::Scanner;
use super::sites::{self, Start};
use super::{Canvas, Sheet, Thing, Tiling, Usual, counted};
use crate::{Level, Mark, Meaning, Problem};

/// A meaning's note names at most this many of its sources.
const MOST_SOURCES: usize = 6;

struct Painter<'a> {
    sheet: &'a Sheet,
    reading: &'a Reading,
    /// For each tag, its verdict and the tiles and objects that it decided.
    decided: Vec<Option<(Usual, [usize; 2])>>,
    starts: Vec<Start>,
    notes: Vec<String>,
}

pub(super) fn level(mut sheet: Sheet, reading: &Reading, scale: f64) -> Result<Level, Problem> {
    let decided = vec![None; sheet.names.tags.len()];
    let mut painter =
        Painter { sheet: &sheet, reading, decided, starts: Vec::new(), notes: Vec::new() };
    let mut canvas = painter.tiles(scale).scaled(scale)?;
    painter.objects(&mut canvas, scale)?;
    let (mut notes, starts) = (painter.account(), painter.starts);
    notes.extend(painter.notes);
    sheet.warnings.extend(sites::settle(&mut canvas)?);
    notes.extend(sites::bases_from(&starts, &mut canvas));
    sheet.notes.extend(notes);
    // The tiles of a large file take more memory than the level will.
    drop(sheet.layers);
    Ok(canvas.into_level()?.noted(sheet.notes, sheet.warnings))
}

impl Painter<'_> {
    fn tiles(&mut self, scale: f64) -> Canvas {
        let (sheet, frame) = (self.sheet, &self.sheet.frame);
        let layout = if let Tiling::Hexes(layout) = frame.tiling { Some(layout) } else { None };
        let mut canvas = Canvas::new(frame.size(), layout);
        let index = |canvas: &Canvas, tile| frame.cell_of(tile).and_then(|cell| canvas.index(cell));
        let mut is_empty = vec![false; canvas.terrain.len()];
        for tile in sheet.rooms.iter().flat_map(|room| room.cells()) {
            if let Some(at) = index(&canvas, tile) {
                (canvas.terrain[at], is_empty[at]) = (Terrain::Floor, true);
            }
        }
        let mut ground = None;
        for layer in &sheet.layers {
            for (tile, thing) in layer.filled() {
                let Some(at) = index(&canvas, tile) else { continue };
                is_empty[at] = false;
                let Some(verdict) = self.reading.on(layer.thing, thing) else { continue };
                self.count(verdict, 0);
                apply(&mut canvas, at, verdict.usual);
                if verdict.usual == Usual::Ground {
                    ground = Some(verdict.tag);
                } else if verdict.usual == Usual::Start {
                    let Cell { column, row } = canvas.cell(at);
                    let [column, row] =
                        [column, row].map(|at| ((f64::from(at) + 0.5) * scale) as i32);
                    self.start(Cell::new(column, row), verdict);
                }
            }
        }

        let empties = || (0..is_empty.len()).filter(|&at| is_empty[at]);
        if let Some(verdict) = self.reading.alone(Thing::NONE) {
            for at in empties() {
                self.count(verdict, 0);
                apply(&mut canvas, at, verdict.usual);
            }
        } else if let Some(tag) = ground.filter(|_| sheet.has_voids && empties().next().is_some()) {
            empties().for_each(|at| canvas.terrain[at] = Terrain::Wall);
            let (count, ground) = (counted(empties().count(), "place"), &sheet.names.tags[tag]);
            self.notes.push(format!(
                "wall: {count} with no tile, beyond {ground} (--legend empty=floor opens them)"
            ));
        }
        canvas
    }

    fn objects(&mut self, canvas: &mut Canvas, scale: f64) -> Result<(), Problem> {
        let (sheet, frame) = (self.sheet, &self.sheet.frame);
        let mut scanner = Scanner::new(canvas.size(), canvas.layout().is_some());
        for layer in &sheet.layers {
            for object in &layer.objects {
                let Some(verdict) = self.reading.on(layer.thing, object.thing) else { continue };
                let mut shape = object.shape.clone().moved(|point| frame.on_lattice(point, scale));
                let is_at_a_point = match verdict.usual {
                    Usual::Means(Meaning::Mark(mark)) => mark.is_item(),
                    usual => usual == Usual::Start,
                };
                if is_at_a_point {
                    shape = super::Shape::point(shape.middle());
                }
                let mut last = None;
                scanner.cover(&shape, |point| {
                    if let Some(at) = canvas.index(frame.cell_at(point)) {
                        apply(canvas, at, verdict.usual);
                        last = Some(at);
                    }
                })?;
                match (last, verdict.usual) {
                    (Some(at), Usual::Start) => self.start(canvas.cell(at), verdict),
                    (None, Usual::Means(Meaning::Mark(mark))) if mark.is_site() => {
                        return Err(Problem::OffTheMap(sheet.names.tags[verdict.tag].to_string()));
                    }
                    _ => self.count(verdict, 1),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn count(&mut self, verdict: Verdict, kind: usize) {
        self.decided[verdict.tag].get_or_insert((verdict.usual, [0; 2])).1[kind] += 1;
    }

    fn start(&mut self, cell: Cell, verdict: Verdict) {
        if self.starts.len() <= sites::MOST_STARTS {
            self.starts.push(Start { cell, name: self.sheet.names.tags[verdict.tag].to_string() });
        }
    }

    /// A line for each meaning, with where it came from.
    fn account(&self) -> Vec<String> {
        let line = |name: &str| {
            let decided = self.decided.iter().zip(&self.sheet.names.tags);
            let mut sources = decided.filter_map(|(decided, tag)| {
                let (Usual::Means(meaning), counts) = (*decided)? else { return None };
                (meaning.noun() == name).then(|| format!("{tag} ({})", self.sheet.amount(counts)))
            });
            let listed: Vec<String> = sources.by_ref().take(MOST_SOURCES).collect();
            let more = match sources.count() {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            (!listed.is_empty()).then(|| format!("{name}: {}{more}", listed.join(", ")))
        };
        Meaning::ALL.into_iter().filter_map(|meaning| line(meaning.noun())).collect()
    }
}

/// What is higher covers what is lower, but only the user's word opens a wall.
#[inline]
fn apply(canvas: &mut Canvas, at: usize, usual: Usual) {
    let terrain = &mut canvas.terrain[at];
    match usual {
        Usual::Means(Meaning::Terrain(Terrain::Smoke)) if !terrain.is_walkable() => {}
        Usual::Means(Meaning::Terrain(new)) => *terrain = new,
        Usual::Means(Meaning::Mark(mark)) => {
            if mark.is_site() || !canvas.marks[at].is_some_and(Mark::is_site) {
                canvas.marks[at] = Some(mark);
            }
        }
        Usual::Ground | Usual::Bridge if *terrain == Terrain::Water => *terrain = Terrain::Floor,
        Usual::Ground | Usual::Bridge | Usual::Start => {}
    }
}
