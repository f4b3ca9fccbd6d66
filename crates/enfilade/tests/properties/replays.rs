use enfilade::arena::{Leg, Replay, Team};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use proptest::prelude::*;

use crate::arena;
use crate::damage::{damaged, seeded};

fn recorded(seed: u64) -> Replay {
    Replay::record(&arena(), seed, Leg::First, || true).unwrap().0
}

/// A replay in which the content of the chunk `tag` is damaged, and has the right checksum.
fn with_damaged(tag: &[u8]) -> impl Strategy<Value = Vec<u8>> + use<> {
    let file = recorded(1).bytes().to_vec();
    let start = file.windows(4).position(|word| word == tag).unwrap() + 8;
    let end = start + u32::from_le_bytes(file[start - 4..start].try_into().unwrap()) as usize;
    damaged(decompress_to_vec_zlib(&file[start..end]).unwrap()).prop_map(move |content| {
        let packed = compress_to_vec_zlib(&content, 1);
        [&file[..start - 4], &(packed.len() as u32).to_le_bytes(), &packed, &file[end..]].concat()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_replay_reads_as_its_match_ended(seed: u64) {
        let replay = Replay::from_bytes(recorded(seed).bytes().to_vec()).unwrap();
        let result = arena().play(seed, Leg::First);
        assert_eq!((replay.hash(), replay.score(Team::Blue)), (result.hash, result.tally(Team::Blue).score));
    }

    #[test]
    fn damage_to_the_file_is_refused_or_changes_nothing(bytes in damaged(recorded(1).bytes())) {
        if let Ok(replay) = Replay::from_bytes(bytes) {
            assert_eq!(replay.hash(), recorded(1).hash());
            assert_eq!(replay.level().unwrap().to_bytes(), arena().level().to_bytes());
        }
    }

    #[test]
    fn damage_behind_a_checksum_is_read_or_named(
        (tag, bytes) in prop::sample::select(vec!["SETP", "LEVL", "RSLT"])
            .prop_flat_map(|tag| (Just(tag), with_damaged(tag.as_bytes()))),
    ) {
        if let Err(error) = Replay::from_bytes(bytes).and_then(|replay| replay.level()) {
            assert!(error.to_string().contains(tag), "{error}");
        }
    }
}
