//! The fast path beside Detour's, and the exact path beside polyanya's.

use enfilade_mesh::{MeshPath, NavMesh, PathFinder, PathRequest};
use enfilade_peers::any_angle::Polyanya;
use enfilade_peers::levels::{self, LEVELS};
use enfilade_peers::pairs::{self, Pair, flat_length};
use enfilade_peers::recast::Detour;

use super::table::{self, excess, microseconds, ratio};
use super::timing::{best_of, cpu_seconds};

const ROUNDS: usize = 9;
const PAIRS: usize = 2000;

struct Bench {
    name: &'static str,
    ours: NavMesh,
    theirs: Detour,
    pairs: Vec<Pair>,
}

pub fn run() {
    let mut benches = LEVELS.map(|name| {
        let level = levels::read(name);
        let (ours, mut theirs) = (levels::bake(&level, 1), Detour::solo(&level));
        let pairs = pairs::reachable(&ours, &mut theirs, PAIRS, 1);
        Bench { name, ours, theirs, pairs }
    });
    table::begin(
        "Fast paths",
        "The mean over 2,000 random pairs that both sides join, each side on its own mesh, with the ends already located. \
         Detour runs `findPath` and `findStraightPath` on its solo mesh. Lengths are as seen from above, against the shortest on our mesh.",
        &[
            "level",
            "ours",
            "Detour",
            "ratio",
            "mean excess",
            "worst",
            "Detour's mean",
            "Detour's worst",
        ],
    );
    benches.iter_mut().for_each(fast);
    table::begin(
        "Exact paths",
        "The same pairs, with polyanya on our polygons and the ends already located. A pair that it cannot answer is left out of both times.",
        &[
            "level",
            "polygons",
            "ours",
            "polyanya",
            "ratio",
            "least excess",
            "most",
            "not located",
            "no path",
        ],
    );
    benches.iter().for_each(exact);
}

fn request(pair: &Pair) -> PathRequest<'static> {
    PathRequest::between(pair.ours[0], pair.ours[1])
}

/// The processor's seconds for each item.
fn each<T, R>(items: &[T], mut work: impl FnMut(&T) -> R) -> f64 {
    let all = || items.iter().for_each(|item| drop(std::hint::black_box(work(item))));
    cpu_seconds(all).0 / items.len() as f64
}

fn fast(Bench { name, ours, theirs, pairs }: &mut Bench) {
    let mut finder = PathFinder::new();
    let [our_time, their_time] = best_of(ROUNDS, || {
        [
            each(pairs, |pair| finder.fast(ours, &request(pair)).map(|path| path.corners().len())),
            each(pairs, |Pair { theirs: [from, to], .. }| theirs.path(from, to).map(<[_]>::len)),
        ]
    });
    let (mut means, mut worst) = ([0.0; 2], [0.0_f64; 2]);
    for pair in &*pairs {
        let shortest = finder.shortest(ours, &request(pair)).expect("located").flat_length();
        let corners = theirs.path(&pair.theirs[0], &pair.theirs[1]).expect("joined");
        let lengths = [
            finder.fast(ours, &request(pair)).expect("located").flat_length(),
            flat_length(corners.iter().copied()),
        ];
        for (side, length) in lengths.into_iter().enumerate() {
            assert!(length > 0.0 && shortest > 0.0, "no path between {:?}", pair.ours);
            means[side] += length / shortest / pairs.len() as f64;
            worst[side] = worst[side].max(length / shortest);
        }
    }
    table::row(&[
        (*name).to_owned(),
        microseconds(our_time),
        microseconds(their_time),
        ratio(our_time, their_time),
        excess(means[0]),
        excess(worst[0]),
        excess(means[1]),
        excess(worst[1]),
    ]);
}

fn exact(Bench { name, ours, pairs, .. }: &Bench) {
    let (theirs, mut finder) = (Polyanya::new(ours), PathFinder::new());
    let locate = |pair: &Pair| {
        Some((request(pair), theirs.locate(pair.ours[0])?, theirs.locate(pair.ours[1])?))
    };
    let mut asked: Vec<_> = pairs.iter().filter_map(locate).collect();
    let located = asked.len();
    let (mut least, mut most) = (f64::MAX, 0.0_f64);
    asked.retain(|(request, from, to)| {
        let Some(length) = theirs.length(*from, *to) else { return false };
        let ratio =
            finder.shortest(ours, request).map(MeshPath::flat_length).expect("located") / length;
        (least, most) = (least.min(ratio), most.max(ratio));
        true
    });
    let [our_time, their_time] = best_of(ROUNDS, || {
        [
            each(&asked, |(request, ..)| finder.shortest(ours, request).map(MeshPath::flat_length)),
            each(&asked, |&(_, from, to)| theirs.length(from, to)),
        ]
    });
    table::row(&[
        (*name).to_owned(),
        ours.polygon_count().to_string(),
        microseconds(our_time),
        microseconds(their_time),
        ratio(our_time, their_time),
        excess(least),
        excess(most),
        (pairs.len() - located).to_string(),
        (located - asked.len()).to_string(),
    ]);
}
