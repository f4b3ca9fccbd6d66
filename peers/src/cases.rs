//! Recast's own test cases: `nav_mesh_test.txt` and `raycast_test.txt`.

use enfilade_nav::Vec3;

use crate::levels::data_file;

/// The two ends on each line of `file` that starts with `kind`: `pf` for a path, `rc` for a ray.
pub fn read(file: &str, kind: &str) -> Vec<[Vec3; 2]> {
    let path = data_file(file);
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let case = |line: &str| {
        let mut words = line.strip_prefix(kind)?.split_whitespace();
        let mut number = || {
            let number = words.next().and_then(|word| word.parse().ok());
            number.unwrap_or_else(|| panic!("{file}: `{line}` lacks six numbers"))
        };
        Some([(); 2].map(|()| Vec3::new(number(), number(), number())))
    };
    text.lines().filter_map(case).collect()
}
