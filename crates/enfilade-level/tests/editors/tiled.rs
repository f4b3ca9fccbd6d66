use enfilade_level::{Import, Level, LevelError};
use enfilade_nav::{Cell, Graph};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::json;

use crate::writing::{ENCODINGS, ids, packed, tmj, tmx, xml_layer, xml_tiles};
use crate::{drawn, open, options, refusal, scaled};

pub fn map(content: &str, import: &Import) -> Result<Level, LevelError> {
    open(&[("a.tmx", &tmx([3, 2], "", content))], import)
}

#[test]
fn every_encoding_gives_back_a_random_map_with_flipped_tiles() {
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..20 {
        let size @ [width, height] = [0; 2].map(|_| 1 + random.next_u32() as usize % 40);
        let ids: Vec<u32> = (0..width * height)
            .map(|_| [0, 5, 103][random.next_u32() as usize % 3] | random.next_u32() & 0xf000_0000)
            .collect();
        let cells: Vec<char> =
            ids.iter().map(|id| if id << 4 >> 4 == 103 { '#' } else { '.' }).collect();
        let expected = cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join(" ");
        for pair @ (encoding, compression) in ENCODINGS {
            let data = format!(
                "<data encoding='{encoding}' compression='{compression}'>{}</data>",
                xml_tiles(&ids, pair)
            );
            let xml = tmx(size, "", &format!("<layer name='A'>{data}</layer>"));
            let data =
                if encoding == "base64" { packed(&ids, compression).into() } else { json!(ids) };
            let layers = json!([{ "data": data, "encoding": encoding, "compression": compression, "name": "A", "type": "tilelayer" }]);
            // Tiled escapes the slashes of base64.
            let json = format!("{:#}", tmj(size, layers, json!([]))).replace('/', "\\/");
            for file in [
                ("a.tmx", &xml[..]),
                ("a.tmj", &json),
                ("A.JSON", &format!("\u{feff}{}", json.replace('\n', "\r\n"))),
            ] {
                assert_eq!(
                    drawn(open(&[file], &options(&["103"], &[]))),
                    expected,
                    "{pair:?} {}",
                    file.0
                );
            }
        }
    }
}

const TILES: &str = "name='set' tilewidth='16' tileheight='16'><image source='missing.png'/>
    <tile id='0'><properties><property name='collides' type='bool' value='true'/></properties></tile>
    <tile id='1'><properties><property name='collides' type='bool' value='false'/></properties></tile>
    <tile id='2'><objectgroup><object x='0' y='8' width='16' height='8'/></objectgroup></tile>
    <tile id='3' type='water'/>
    <tile id='4'><properties><property name='walkable' type='bool' value='false'/></properties></tile>
    <tile id='5'><objectgroup><object x='8' y='8'><point/></object></objectgroup></tile></tileset>";

#[test]
fn tiles_block_by_property_shape_and_class_wherever_their_tileset_is() {
    let (layer, expected) = (xml_layer("World", "345 678"), "#.# ~#.");
    let external = |source| {
        tmx(
            [3, 2],
            "",
            &format!(
                "<tileset firstgid='1' name='other'/><tileset firstgid='3' source='{source}'/>{layer}"
            ),
        )
    };
    assert_eq!(
        drawn(map(&format!("<tileset firstgid='3' {TILES}{layer}"), &Import::default())),
        expected
    );
    let flag = |name, value| json!([{ "name": name, "type": "bool", "value": value }]);
    let shapes =
        json!({ "type": "objectgroup", "objects": [{ "x": 0, "y": 8, "width": 16, "height": 8 }] });
    let modern = json!({ "name": "set", "type": "tileset", "tiles": [
        { "id": 0, "properties": flag("collides", true) }, { "id": 1, "properties": flag("collides", false) },
        { "id": 2, "objectgroup": shapes }, { "id": 3, "class": "water" }, { "id": 4, "properties": flag("walkable", false) }] });
    let old = json!({ "name": "set", "tiles": { "2": { "objectgroup": shapes }, "3": { "type": "water" } },
        "tileproperties": { "0": { "collides": true }, "4": { "walkable": false } } });
    for (name, content) in [
        ("set.tsx", format!("<tileset {TILES}")),
        ("set.tsj", modern.to_string()),
        ("set.json", old.to_string()),
    ] {
        let files = [(name, &content[..]), ("a.tmx", &external(format!("..\\sets é\\{name}")))];
        assert_eq!(drawn(open(&files, &Import::default())), expected);
        assert_eq!(drawn(open(&files, &options(&["set:1"], &[]))), ".#. ~..");

        let folder = tempfile::tempdir().unwrap();
        for (part, (name, content)) in ["sets é", "maps"].into_iter().zip(files) {
            std::fs::create_dir(folder.path().join(part)).unwrap();
            std::fs::write(folder.path().join(part).join(name), content).unwrap();
        }
        assert_eq!(drawn(Level::open(folder.path().join("maps/a.tmx"))), expected);
    }

    let alone = external("set.tsx".to_owned());
    assert!(
        refusal(open(&[("a.tmx", &alone)], &Import::default()))
            .contains("tileset \"set.tsx\" cannot be read")
    );
    assert!(
        open(&[("a.tmx", &alone)], &options(&["3"], &[])).unwrap().warnings()[0]
            .contains("set.tsx")
    );
    let broken = open(
        &[("a.tmx", &alone), ("set.tsx", "<tileset>\n<tile id='x'/></tileset>")],
        &Import::default(),
    );
    assert!(refusal(broken).starts_with("set.tsx, line 2: the tile's id is \"x\""));
}

#[test]
fn a_tile_belongs_to_a_terrain_that_has_half_of_it() {
    let colours = "<wangcolor name='Grass'/><wangcolor name='Sea'/>";
    let tiles = ["0,2,0,2,0,2,0,2", "0,1,0,2,0,2,0,1", "0,1,0,1,0,2,0,1"].iter().enumerate();
    let tiles: String =
        tiles.map(|(id, wang)| format!("<wangtile tileid='{id}' wangid='{wang}'/>")).collect();
    let old = "<terraintypes><terrain name='Grass'/><terrain name='Sea'/></terraintypes>
        <tile id='0' terrain='1,1,1,1'/><tile id='1' terrain='0,1,0,1'/><tile id='2' terrain='0,,0,1'/>";
    for terrains in [&format!("<wangsets><wangset>{colours}{tiles}</wangset></wangsets>"), old] {
        let content =
            format!("<tileset firstgid='1'>{terrains}</tileset>{}", xml_layer("A", "123 444"));
        assert_eq!(drawn(map(&content, &options(&["none"], &[("Sea", "water")]))), "~~. ...");
    }
}

#[test]
fn groups_pass_on_their_names_and_offsets_to_a_depth_of_64() {
    let content = format!(
        "<group name='Walls' offsetx='16' visible='0'><group name='In' offsety='16'>{}</group></group>{}",
        xml_layer("A", "#.. ..."),
        xml_layer("A", "#.. ...")
    );
    assert_eq!(drawn(map(&content, &Import::default())), "... .#.");
    assert_eq!(drawn(map(&content, &options(&["A"], &[]))), "#.. .#.");
    assert_eq!(drawn(map(&content, &options(&["Walls/In/A"], &[]))), "... .#.");
    for depth in [64, 65, 100_000] {
        let xml = tmx(
            [1, 1],
            "",
            &("<group>".repeat(depth) + &xml_layer("Walls", "#") + &"</group>".repeat(depth)),
        );
        let layers = r#"{"type":"group","layers":["#.repeat(depth)
            + r#"{"type":"tilelayer","name":"Walls","data":[1]}"#
            + &"]}".repeat(depth);
        let json = tmj([1, 1], json!(["?"]), json!([])).to_string().replace("\"?\"", &layers);
        for file in [("a.tmx", &xml[..]), ("a.tmj", &json)] {
            match open(&[file], &Import::default()) {
                level if depth == 64 => assert_eq!(drawn(level), "#"),
                level => assert!(refusal(level).contains("limit of 64 levels")),
            }
        }
    }
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let chunks = [([-4, -2], ".... ..#2"), ([0, 0], "2#.. ....")]
        .map(|(corner, drawing)| (corner, ids(drawing).1));
    for pair @ (encoding, compression) in ENCODINGS {
        let xml = chunks.each_ref().map(|([x, y], ids)| {
            format!("<chunk x='{x}' y='{y}' width='4' height='2'>{}</chunk>", xml_tiles(ids, pair))
        });
        let base = "<objectgroup><object name='blue base' x='-8' y='8'/></objectgroup><layer name='Unused'><data/></layer>";
        let layer = format!(
            "<layer name='A'><data encoding='{encoding}' compression='{compression}'>{}</data></layer>{base}",
            xml.concat()
        );
        let level =
            open(&[("a.tmx", &tmx([9000, 9000], "infinite='1'", &layer))], &options(&["1"], &[]));
        assert_eq!(level.as_ref().unwrap().notes()[0], "cell 0,0 is the editor's tile -2,-1");
        assert_eq!(drawn(level), "#... .B.#");
    }
    let chunks =
        chunks.map(|([x, y], ids)| json!({ "x": x, "y": y, "width": 4, "height": 2, "data": ids }));
    let mut json = tmj(
        [1, 1],
        json!([{ "type": "tilelayer", "name": "A", "chunks": chunks, "startx": -4, "x": 0 }]),
        json!([]),
    );
    json["infinite"] = true.into();
    assert_eq!(drawn(open(&[("a.tmj", &json.to_string())], &options(&["1"], &[]))), "#... ...#");
}

/// The pixel at the middle of a tile of 32 × 16, as Tiled draws staggered maps.
fn staggered_middle(cell: Cell, axis: &str, index: &str, edge: i32) -> [i32; 2] {
    let shift = |line: i32| i32::from((line % 2 == 1) == (index == "odd"));
    match axis {
        "y" => [16 + 32 * cell.column + 16 * shift(cell.row), 8 + (8 + edge / 2) * cell.row],
        _ => [16 + (16 + edge / 2) * cell.column, 8 + 16 * cell.row + 8 * shift(cell.column)],
    }
}

#[test]
fn on_every_kind_of_map_an_object_lands_on_the_tile_that_it_is_drawn_on() {
    let cells = || (0..20).map(|at| Cell::new(at % 5, at / 5));
    let mut kinds = vec![(
        "orientation='isometric'".to_owned(),
        cells().map(|cell| [cell.column, cell.row].map(|at| 16 * at + 8)).collect::<Vec<_>>(),
    )];
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        for (orientation, edge) in [("staggered", 0), ("hexagonal", 8)] {
            let attributes = format!(
                "orientation='{orientation}' staggeraxis='{axis}' staggerindex='{index}' hexsidelength='8'"
            );
            kinds.push((
                attributes,
                cells().map(|cell| staggered_middle(cell, axis, index, edge)).collect(),
            ));
        }
    }
    for (attributes, middles) in kinds {
        let read = |content: &str| {
            let text =
                tmx([5, 4], &format!("{attributes} tilewidth='32' tileheight='16'"), content);
            open(&[("a.tmx", &text)], &options(&["none"], &[("1", "health_kit")])).unwrap()
        };
        let mut places = Vec::new();
        for (at, [x, y]) in middles.iter().enumerate() {
            let drawing: Vec<_> =
                (0..20).map(|other| if other == at { '1' } else { '2' }).collect();
            let by_tile = read(&xml_layer(
                "A",
                &drawing.chunks(5).map(String::from_iter).collect::<Vec<_>>().join(" "),
            ));
            let by_object = read(&format!(
                "<objectgroup><object name='health' x='{}' y='{}'/></objectgroup>",
                x + 2,
                y - 2
            ));
            assert_eq!(by_object.marks(), by_tile.marks(), "{attributes}: tile {at}");
            places.push(by_tile.marks()[0].0);
        }
        assert_eq!(
            (0..read("").ground().place_count())
                .filter(|&at| read("").ground().is_open(enfilade_nav::Place(at as u32)))
                .count(),
            20
        );
        // Tiles that share an edge on the screen are a metre apart, and no others are.
        for ((a, [ax, ay]), (b, [bx, by])) in places
            .iter()
            .zip(&middles)
            .flat_map(|a| places.iter().zip(&middles).map(move |b| (a, b)))
        {
            let gap = [ax - bx, ay - by].map(i32::abs);
            let is_beside = match (attributes.contains("hexagonal"), attributes.contains("'x'")) {
                _ if attributes.contains("isometric") => gap[0] + gap[1] == 16,
                (false, _) => gap == [16, 8],
                (true, true) => gap == [20, 8] || gap == [0, 16],
                (true, false) => gap == [16, 12] || gap == [32, 0],
            };
            assert_eq!(((*a - *b).length() - 1.0).abs() < 0.01, is_beside, "{attributes}");
        }
    }
}

#[test]
fn an_infinite_map_of_hexagons_keeps_its_stagger() {
    let layer = "<layer name='Walls'><data encoding='csv'><chunk x='-2' y='-3' width='2' height='2'>1,0,0,1</chunk></data></layer>";
    let text = tmx(
        [1, 1],
        "infinite='1' orientation='hexagonal' staggeraxis='y' staggerindex='odd'",
        layer,
    );
    assert_eq!(drawn(open(&[("a.tmx", &text)], &Import::default())), "hex odd-rows .. #. .#");
    assert!(
        refusal(open(&[("a.tmx", &text)], &scaled(2.0))).contains("hexagons are always 1 m apart")
    );
}

#[test]
fn an_object_takes_from_its_template_what_it_does_not_say_itself() {
    let solid =
        |value| format!("<properties><property name='solid' value='{value}'/></properties>");
    let objects = format!(
        "<tileset firstgid='7' source='set.tsx'/><objectgroup><object template='crate.tx' x='0' y='0'/>
        <object template='crate.tx' x='32' y='0' width='16'>{}</object><object template='t/pond.tj' x='16' y='32'/></objectgroup>",
        solid(false)
    );
    let pond = json!({ "type": "template", "tileset": { "firstgid": 1, "source": "../set.tsx" }, "object": { "gid": 4, "width": 32, "height": 16 } });
    let files = [
        (
            "crate.tx",
            &format!(
                "<template><object width='32' height='16'>{}</object></template>",
                solid(true)
            )[..],
        ),
        ("pond.tj", &pond.to_string()),
        ("set.tsx", &format!("<tileset {TILES}")),
        ("a.tmx", &tmx([3, 2], "", &objects)),
    ];
    assert_eq!(drawn(open(&files, &Import::default())), "##. .~~");
}

#[test]
fn a_damaged_map_is_refused_with_its_line_and_cause() {
    let layer = |attributes: &str, tiles: &str| {
        format!("<layer name='Walls'>\n<data {attributes}>{tiles}</data></layer>")
    };
    let zlib = "encoding='base64' compression='zlib'";
    for (content, expected) in [
        (
            layer("encoding='csv'", "1,1,1"),
            "line 3: the tiles of layer \"Walls\" number 3, but its size is 3 × 2",
        ),
        (layer("encoding='csv'", ""), "number 0, but its size is 3 × 2"),
        (layer("encoding='csv'", "1,1,1,x,1,1"), "include \"x\""),
        (layer(zlib, &packed(&[1; 100_000], "zlib")), "past the limit of its stated size, 3 × 2"),
        (layer(zlib, &packed(&[1; 6], "gzip")), "are damaged"),
        (layer(zlib, &packed(&[1; 6], "zlib")[..16]), "are damaged"),
        (layer("encoding='base64' compression='lzma'", "AAAA"), "compression is \"lzma\""),
        (
            "<objectgroup><object x='1,5'/></objectgroup>".to_owned(),
            "x is \"1,5\", and must be a number",
        ),
        ("<layer>".to_owned(), "line 4: it is not Tiled's XML"),
        ("<layer width='9000' height='9000'><data>1</data></layer>".repeat(2), "limit of 512 MiB"),
    ] {
        let message = refusal(map(&content, &Import::default()));
        assert!(message.contains(expected), "{message}");
    }
    for (name, text, expected) in [
        ("a.tmx", &tmx([5000, 2], "", "")[..], "limit of 4096 × 4096"),
        ("a.tmx", tmx([2, 2], "", "").trim_end_matches("</map>"), "cut off"),
        ("a.tsx", "<tileset/>", "this is a tileset"),
        ("a.json", "{\"name\": 1}", "neither a Tiled map nor an LDtk project"),
        ("a.tmj", "{\"layers\": [", "not Tiled's JSON"),
        ("a.jpg", "", "not a PNG"),
    ] {
        let message = refusal(open(&[(name, text)], &Import::default()));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_listed_choice_is_one_word_to_a_shell() {
    let message = refusal(map(&xml_layer("it&apos;s $(x)&#27;", "#.. ..."), &Import::default()));
    assert!(message.contains(r"--walls 'it'\''s $(x)?'"), "{message}");
}

#[test]
fn a_program_is_offered_a_choice_as_a_key_and_a_string() {
    let error = map(&xml_layer("Tall trees", "#.. ..."), &Import::default()).unwrap_err();
    assert!(error.to_string().contains("\n  walls = \"Tall trees\""), "{error}");
}
