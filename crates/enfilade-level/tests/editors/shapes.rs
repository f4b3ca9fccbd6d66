//! Shapes and scaling, against brute force.

use enfilade_level::{Import, Level};
use enfilade_nav::{Graph, Place, Places};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::writing::{tmx, xml_layer};
use crate::{drawn, open, scaled};

type Point = [f64; 2];

fn collisions(objects: &str, attributes: &str, size: [usize; 2], import: &Import) -> Level {
    let content = format!("<objectgroup name='Collisions'>{objects}</objectgroup>");
    open(&[("a.tmx", &tmx(size, attributes, &content))], import).unwrap()
}

fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let side = |p: Point, q: Point, r: Point| {
        (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]) > 0.0
    };
    side(a, b, c) != side(a, b, d) && side(c, d, a) != side(c, d, b)
}

#[test]
fn no_move_crosses_a_shape_and_no_cell_far_from_it_is_blocked() {
    let mut random = Pcg64::seed_from_u64(2);
    let hexagonal = "orientation='hexagonal' hexsidelength='8' staggerindex='even' staggeraxis=";
    // Each with the pixels in a metre across and down, and the pixel of the level's origin.
    let rows = 12.0 / 0.75_f64.sqrt();
    let kinds = [
        (String::new(), [16.0, 16.0]),
        (format!("{hexagonal}'y'"), [16.0, rows]),
        (format!("{hexagonal}'x'"), [rows, 16.0]),
    ];
    for case in 0..300 {
        let (attributes, pixels) = &kinds[case % 3];
        let is_closed = case % 2 == 0;
        let points: Vec<Point> = (0..3 + case % 4)
            .map(|_| [0; 2].map(|_| f64::from(random.next_u32() % 30_000) / 100.0 - 40.003))
            .collect();
        let written: String = points.iter().map(|[x, y]| format!("{x},{y} ")).collect();
        let tag = if is_closed { "polygon" } else { "polyline" };
        let level = collisions(
            &format!("<object><{tag} points='{written}'/></object>"),
            attributes,
            [14, 14],
            &Import::default(),
        );
        let free = collisions("", attributes, [14, 14], &Import::default());
        let edges: Vec<[Point; 2]> = (0..points.len() - usize::from(!is_closed))
            .map(|at| [points[at], points[(at + 1) % points.len()]])
            .collect();
        let crossings = |line| edges.iter().filter(|&&edge| cross(edge, line)).count();
        let ground = free.ground();
        let shift = [pixels[1] != 16.0, pixels[0] != 16.0]
            .map(|is_shifted| if is_shifted { 16.0 } else { 8.0 });
        let pixel = |place| {
            let at = ground.position(place) - ground.position(Place(0));
            [f64::from(at.x) * pixels[0] + shift[0], f64::from(at.z) * pixels[1] + shift[1]]
        };
        for place in (0..196).map(Place) {
            let is_inside = is_closed && crossings([pixel(place), [-999.1, -777.7]]) % 2 == 1;
            let (mut is_beside, mut neighbours) = (false, 0);
            ground.moves(place, |next, _| {
                is_beside |= crossings([pixel(place), pixel(next)]) > 0;
                neighbours += 1;
            });
            let is_open = level.ground().is_open(place);
            assert!(!(is_inside && is_open), "case {case}");
            assert!(is_open || is_inside || is_beside || neighbours < 6, "case {case}");
            level.ground().moves(place, |next, length| {
                // A tip may reach into the square that a diagonal move crosses.
                assert!(
                    length > 1.01 || crossings([pixel(place), pixel(next)]) == 0,
                    "case {case}"
                );
            });
        }
    }
}

#[test]
fn each_of_tileds_shapes_covers_what_it_is_drawn_on() {
    for (object, expected) in [
        ("x='16' y='0' width='32' height='32'>", ".##. .##. .... ...."),
        ("x='31' y='0' width='3' height='64'>", "..#. ..#. ..#. ..#."),
        ("x='18' y='18' width='3' height='3'>", ".... .#.. .... ...."),
        ("x='0' y='0' width='64' height='64'><ellipse/>", ".##. #### #### .##."),
        ("x='32' y='16' width='48' height='16' rotation='90'>", ".... .#.. .#.. .#.."),
        ("x='-900' y='48' width='9000' height='900'>", ".... .... .... ####"),
        // A tile object's position is its bottom left corner.
        ("gid='2147483651' x='16' y='48' width='32' height='16'>", ".... .... .##. ...."),
    ] {
        let level =
            collisions(&format!("<object {object}</object>"), "", [4, 4], &Import::default());
        assert_eq!(drawn(Ok(level)), expected, "{object}");
    }
    let isometric = "orientation='isometric' tilewidth='32' tileheight='16'";
    let objects = "<object x='16' y='0' width='32' height='16'/><object gid='1' x='16' y='48' width='32' height='64'/>";
    assert_eq!(
        drawn(Ok(collisions(objects, isometric, [3, 3], &Import::default()))),
        ".## ... #.."
    );
}

#[test]
fn a_tree_blocks_under_its_trunk() {
    let tileset = "<tileset firstgid='1' tilewidth='32' tileheight='32'><tile id='0'><objectgroup><object x='0' y='16' width='16' height='16'/></objectgroup></tile></tileset>";
    let read = |content: &str| {
        open(&[("a.tmx", &tmx([2, 2], "", &format!("{tileset}{content}")))], &Import::default())
    };
    let tree = |id: u32| format!("<objectgroup><object gid='{id}' x='0' y='32'/></objectgroup>");
    assert_eq!(drawn(read(&tree(1))), ".. #.");
    assert_eq!(drawn(read(&tree(1 | 1 << 31))), ".. .#");
    assert_eq!(drawn(read(&xml_layer("Trees", ".. #."))), ".. #.");
    assert!(
        read(&xml_layer("Walls", ".. 2.")).unwrap().warnings()[0]
            .contains("larger than the grid, as at 0,1")
    );
}

#[test]
fn scaling_up_keeps_one_of_each_item_and_draws_shapes_finer() {
    assert_eq!(
        drawn(open(&[("a.txt", "#+\nB~")], &scaled(3.0))),
        "###... ###.+. ###... BBB~~~ BBB~~~ BBB~~~"
    );
    assert_eq!(
        drawn(Ok(collisions("<object x='8' width='8' height='16'/>", "", [2, 1], &scaled(2.0)))),
        ".#.. .#.."
    );
}

#[test]
fn scaling_down_opens_no_way_through_a_thin_wall() {
    let mut random = Pcg64::seed_from_u64(3);
    for _ in 0..100 {
        let mut column = 30;
        let mut row = || {
            column = (column + random.next_u32() as usize % 3 - 1).clamp(15, 45);
            format!("{}##{}\n", ".".repeat(column), ".".repeat(58 - column))
        };
        let text: String = (0..60).map(|_| row()).collect();
        let scale = 0.1 + (random.next_u32() % 80) as f32 / 100.0;
        let level = open(&[("a.txt", &text)], &scaled(scale)).unwrap();
        let grid = level.grid().unwrap();
        assert!(!grid.may_connect(Place(0), Place(grid.width() as u32 - 1)), "{scale}");
        assert!(grid.walkable_count() >= grid.height() * (grid.width() - 3));
    }
}

#[test]
fn scaling_down_keeps_a_thin_wall_beside_water() {
    assert_eq!(drawn(open(&[("a.txt", ".....#~~~~~~....")], &scaled(0.25))), ".#~.");
}
