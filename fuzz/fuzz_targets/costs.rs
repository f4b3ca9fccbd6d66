//! Tables of costs.
#![no_main]

use enfilade::level::{costs_to_csv, parse_costs};
use enfilade_fuzz::{YARD, check};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let grid = YARD.grid().unwrap();
    if let Some(costs) = check(parse_costs(text, grid)) {
        let again = parse_costs(&costs_to_csv(costs.values(), grid), grid).unwrap();
        assert_eq!(again.values(), costs.values());
    }
});
