//! Every search on one map. `cargo bench --bench methods` rewrites the table in `docs/searches.md`.
//!
//! `cargo bench --bench methods -- hpa` gives HPA*'s excess on every map instead.

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cpu_time::ThreadTime;
use enfilade::nav::*;
use support::{Map, arguments, blobs, dense, maps, path_cost};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/searches.md");
const HEADER: &str = "| `--algo` | in Rust | when to use it | optimal | excess | µs a query | ms to prepare | bytes a cell |\n|---|---|---|---|---|---|---|---|\n";

static HEAP_BYTES: AtomicUsize = AtomicUsize::new(0);

struct Weighing;

#[global_allocator]
static ALLOCATOR: Weighing = Weighing;

#[allow(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Weighing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// A row of the table, whose second column is the code that is measured.
macro_rules! method {
    ($name:literal, $search:expr, $is_optimal:literal, $advice:literal) => {
        (
            format!(
                "| `{}` | `{}` | {} | {} |",
                $name,
                stringify!($search),
                $advice,
                if $is_optimal { "yes" } else { "no" }
            ),
            Box::new($search) as Box<dyn Search<Grid>>,
        )
    };
}

fn main() -> Result<(), Box<dyn Error>> {
    if arguments() == ["hpa"] {
        return maps(&[], 100)?.iter().try_for_each(hpa_excess);
    }
    let map = maps(&["den520d".to_owned()], 40)?.pop().ok_or("den520d is not among the maps")?;
    let methods = [
        method!("astar", GridSearch::new(), true, "costs change often"),
        method!("jps", JumpSearch::default(), true, "there are no costs; with any, it is `astar`"),
        method!(
            "landmarks",
            GridSearch::new().with_landmarks(32),
            true,
            "costs are stable, or only rise"
        ),
        method!(
            "hpa",
            Hpa::default(),
            false,
            "the level is large and changes here and there; smooth its paths"
        ),
        method!("generic", AStar::new(), true, "the space is not a square grid"),
        method!(
            "weighted",
            AStar::weighted(1.5),
            false,
            "any graph, and a path within the weight of the best will do"
        ),
        method!("dijkstra", AStar::weighted(0.0), true, "there is no estimate"),
        method!(
            "holte",
            AStar::new().estimating(Abstraction::default()),
            true,
            "there is no estimate, and many queries share a goal"
        ),
        method!("ida", Ida::default(), true, "a puzzle"),
        method!(
            "bfs",
            Sweep::breadth_first(),
            false,
            "only the number of moves matters; it ignores costs"
        ),
        method!("greedy", Sweep::greedy(), false, "open ground, in haste; it ignores costs"),
        method!("dfs", Sweep::depth_first(), false, "any path will do; it ignores costs"),
        method!("tba", Track::new(Tba::default(), 64), false, "an agent must move at once"),
        method!(
            "knn-lrta",
            Track::new(KnnLrta::default(), 64),
            false,
            "the same, on a level that stays as it is"
        ),
        method!(
            "lrta",
            Track::new(Lrta::default(), 64),
            false,
            "it makes the same trip again and again"
        ),
        method!(
            "rta",
            Track::new(Rta::default(), 1),
            false,
            "it knows only its neighbours, on open ground"
        ),
        method!(
            "ribs",
            Track::new(Ribs::default(), 1),
            false,
            "it knows only its neighbours, among dead ends"
        ),
    ];
    let mut table = HEADER.to_owned();
    for (description, search) in methods {
        table += &format!("{description} {}\n", measure(&map, search)?);
    }
    print!("{table}");
    let page = std::fs::read_to_string(PAGE)?;
    let (before, rest) = page.split_once(HEADER).ok_or("the page has no table")?;
    Ok(std::fs::write(
        PAGE,
        format!("{before}{table}\n{}", rest.split_once("\n\n").unwrap_or_default().1),
    )?)
}

fn measure(map: &Map, mut search: Box<dyn Search<Grid>>) -> Result<String, Box<dyn Error>> {
    let (grid, none) = (map.level.grid()?, Costs::default());
    let clock = ThreadTime::now();
    search.prepare(grid, None)?;
    let preparing = clock.elapsed().as_secs_f64() * 1e3;
    let (mut exact, mut excess, mut seconds) = (GridSearch::new(), 0.0, 0.0);
    for &(from, to) in &map.ends {
        let (query, clock) = (Query::new(from, to), ThreadTime::now());
        search.find(grid, &query)?;
        seconds += clock.elapsed().as_secs_f64();
        exact.find(grid, &query)?;
        excess += (path_cost(grid, &none, search.path()) / path_cost(grid, &none, exact.path())
            - 1.0)
            .max(0.0);
    }
    let held = HEAP_BYTES.load(Relaxed);
    drop(search);
    let (memory, count) = (
        (held - HEAP_BYTES.load(Relaxed)) as f64 / grid.place_count() as f64,
        map.ends.len() as f64,
    );
    Ok(format!(
        "{:.1}% | {:.0} | {preparing:.0} | {memory:.0} |",
        100.0 * excess / count,
        seconds * 1e6 / count
    ))
}

/// Prints the mean excess of smoothed HPA* over the cheapest path, and over that path smoothed as well.
fn hpa_excess(map: &Map) -> Result<(), Box<dyn Error>> {
    let grid = map.level.grid()?;
    for (kind, costs) in [
        ("uniform", Costs::zero(grid.place_count())),
        ("blobs", blobs(grid)?),
        ("dense", dense(grid)?),
    ] {
        let (mut hpa, mut exact, mut ratios) =
            (Router::with_search(Hpa::default()), Router::for_level(grid), [0.0; 2]);
        for &(from, to) in &map.ends {
            let request = RouteRequest::new(grid.position(from), grid.position(to)).costs(&costs);
            let cost = costs.along(grid, hpa.route(grid, &request)?.points());
            ratios[1] += cost / costs.along(grid, exact.route(grid, &request)?.points());
            ratios[0] += cost / path_cost(grid, &costs, exact.search().path());
        }
        let [raw, smoothed] = ratios.map(|sum| 100.0 * (sum / map.ends.len() as f64 - 1.0));
        println!(
            "{:<14} {kind:<7} {raw:+5.1}% over the cheapest path, {smoothed:+5.1}% over it smoothed",
            map.name
        );
    }
    Ok(())
}
