//! Text levels and Moving AI maps.
#![no_main]

use enfilade::level::Level;
use enfilade_fuzz::check;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(level) = check(Level::from_bytes("level.txt".as_ref(), bytes)) {
        let again = Level::from_bytes("level.txt".as_ref(), &level.to_bytes()).unwrap();
        assert_eq!((again.to_bytes(), again.marks()), (level.to_bytes(), level.marks()));
        check(level.sites());
    }
});
