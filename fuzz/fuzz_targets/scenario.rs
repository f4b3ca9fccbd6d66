//! Moving AI scenarios.
#![no_main]

use enfilade::level::Scenario;
use enfilade_fuzz::{YARD, check, saved};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(scenario) = check(Scenario::read(&saved("yard.scen", bytes))) {
        check(scenario.level());
        check(scenario.ends(&YARD));
    }
});
