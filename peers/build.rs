//! Compiles the shim, and links Debian's `librecast-dev`.

fn main() {
    println!("cargo::rerun-if-changed=shim");
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .opt_level(2)
        .flag("-isystem/usr/include/recastnavigation")
        .files(["bake", "cache", "crowd", "query"].map(|name| format!("shim/{name}.cpp")))
        .compile("shim");
    for library in ["Recast", "Detour", "DetourCrowd", "DetourTileCache"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
