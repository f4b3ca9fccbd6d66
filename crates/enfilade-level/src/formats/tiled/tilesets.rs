//! What a map's tile ids stand for.

use std::collections::HashMap;

use super::element::Element;
use super::objects;
use crate::sheet::{Names, Point, Role, Thing, Usual};
use crate::{LevelError, LevelProblem, Meaning};

/// The top four bits of an id flip and turn its tile.
const ID_BITS: u32 = 0x0fff_ffff;

pub(super) struct Tileset {
    first: u32,
    name: String,
    /// The name of its own file, by which a template knows it.
    file: String,
    size: Point,
    anchor: Option<Point>,
    tiles: HashMap<u32, Vec<Element<'static>>>,
    terrain_names: Vec<String>,
    terrains: HashMap<u32, Vec<usize>>,
}

/// A kind of tile that the map uses.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) thing: Thing,
    /// In pixels.
    pub(super) size: Point,
    /// The box round its collision shapes, in parts of its size.
    pub(super) footprint: Option<[Point; 2]>,
    /// The point of it that an object's position means, in parts of its size, if its tileset says.
    pub(super) anchor: Option<Point>,
}

impl Tileset {
    /// `source` is its own file, if it has one.
    pub(super) fn new(
        first: Option<u32>,
        source: &str,
        content: Element,
        usual_size: Point,
    ) -> Result<Self, LevelError> {
        let file = file_name(source);
        let mut tileset = Self {
            first: first.unwrap_or(1),
            name: content.get("name").unwrap_or(file.split('.').next().unwrap_or("")).to_owned(),
            file,
            size: content.pair(["tilewidth", "tileheight"], usual_size)?,
            anchor: anchor(content.text("objectalignment")),
            tiles: HashMap::new(),
            terrain_names: Vec::new(),
            terrains: HashMap::new(),
        };
        // Terrains are counted from 0 before Tiled 1.5, and since then from 1 in each set.
        tileset.add_terrains(&content, ["terrain", "tile", "id", "terrain"], 0)?;
        for set in content.all("wangset") {
            tileset.add_terrains(set, ["wangcolor", "wangtile", "tileid", "wangid"], 1)?;
        }
        for tile in content.children.into_iter().filter(|child| child.tag == "tile") {
            tileset.tiles.entry(tile.whole("id")?.unwrap_or(0)).or_default().push(tile.detached());
        }
        Ok(tileset)
    }

    /// A tile belongs to each terrain that has at least half of its corners and edges.
    fn add_terrains(
        &mut self,
        set: &Element,
        [terrain, tile, id, parts]: [&str; 4],
        first: usize,
    ) -> Result<(), LevelError> {
        let known = self.terrain_names.len();
        self.terrain_names.extend(set.all(terrain).map(|terrain| terrain.text("name").to_owned()));
        for tile in set.all(tile) {
            let parts =
                tile.text(parts).split(',').take(8).map(|part| part.trim().parse::<usize>().ok());
            let mut parts: Vec<usize> = parts.filter_map(|part| part?.checked_sub(first)).collect();
            parts.sort_unstable();
            for alike in
                parts.chunk_by(usize::eq).filter(|alike| 2 * alike.len() >= parts.len().max(4))
            {
                let terrains = self.terrains.entry(tile.whole(id)?.unwrap_or(0)).or_default();
                terrains.push(known.saturating_add(alike[0]));
            }
        }
        Ok(())
    }

    fn describe(&self, local: u32, thing: Thing, names: &mut Names) -> Tile {
        let mut tile = Tile { thing, size: self.size, footprint: None, anchor: self.anchor };
        names.tag_joined(thing, Role::LocalId, [&self.name, &local.to_string()], ":");
        for description in self.tiles.get(&local).into_iter().flatten() {
            let class = description.class().unwrap_or("");
            names.tag(thing, Role::Class, class);
            objects::tag_properties(description.all("property"), thing, class, names);
            // In a collection of images each tile has a size of its own.
            let image = description.all("image").next();
            let image = image
                .map_or(description.pair(["imagewidth", "imageheight"], self.size), |image| {
                    image.pair(["width", "height"], self.size)
                });
            tile.size = image.unwrap_or(self.size).map(|side| side.max(1.0));
            let shapes = description.all("objectgroup").flat_map(|group| group.all("object"));
            if let Some(bounds) = objects::bounds(shapes) {
                tile.footprint = Some(bounds.map(|[x, y]| [x / tile.size[0], y / tile.size[1]]));
                names.tag_with(thing, Role::Word, "collision shapes", || {
                    Some(Usual::Means(Meaning::WALL))
                });
            }
        }
        for name in self
            .terrains
            .get(&local)
            .into_iter()
            .flatten()
            .flat_map(|&at| self.terrain_names.get(at))
        {
            names.tag(thing, Role::Terrain, name);
        }
        tile
    }
}

fn anchor(alignment: &str) -> Option<Point> {
    let along = |start, end| {
        if alignment.contains(start) {
            0.0
        } else if alignment.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    (!matches!(alignment, "" | "unspecified"))
        .then(|| [along("left", "right"), along("top", "bottom")])
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned()
}

pub(super) struct Tilesets {
    /// In the order of their first ids.
    sets: Vec<Tileset>,
    used: HashMap<u32, Tile>,
}

impl Tilesets {
    pub(super) fn new(mut sets: Vec<Tileset>) -> Self {
        sets.sort_by_key(|set| set.first);
        Self { sets, used: HashMap::new() }
    }

    /// The tile of an id as the file has it, flips and all, unless it is empty.
    pub(super) fn tile(
        &mut self,
        id: u32,
        names: &mut Names,
    ) -> Result<Option<Tile>, LevelProblem> {
        let id = id & ID_BITS;
        if id == 0 {
            return Ok(None);
        }
        if let Some(&tile) = self.used.get(&id) {
            return Ok(Some(tile));
        }
        let thing = names.add(Thing::NONE)?;
        names.tag(thing, Role::Id, &id.to_string());
        let tile = match self.sets[..self.sets.partition_point(|set| set.first <= id)].last() {
            Some(set) => set.describe(id - set.first, thing, names),
            None => Tile { thing, size: [1.0; 2], footprint: None, anchor: None },
        };
        self.used.insert(id, tile);
        Ok(Some(tile))
    }

    /// The map's id for `id` of a template, which has the one tileset `entry`.
    pub(super) fn translated(&self, id: u32, entry: &Element) -> Option<u32> {
        let (file, first) =
            (file_name(entry.text("source")), entry.whole("firstgid").ok()?.unwrap_or(1));
        let set = self.sets.iter().find(|set| set.file == file)?;
        Some((id & ID_BITS).checked_sub(first)?.checked_add(set.first)? & ID_BITS | id & !ID_BITS)
    }

    /// The tiles in use whose shapes, or else whose pictures, reach well past a cell of `grid` pixels.
    pub(super) fn oversized(&self, grid: Point) -> Vec<Thing> {
        let is_large = |tile: &&Tile| {
            let [low, high] = tile.footprint.unwrap_or([[0.0; 2], [1.0; 2]]);
            high[0] * tile.size[0] > 1.5 * grid[0] || (1.0 - low[1]) * tile.size[1] > 1.5 * grid[1]
        };
        let mut things: Vec<Thing> =
            self.used.values().filter(is_large).map(|tile| tile.thing).collect();
        things.sort_unstable();
        things
    }
}
