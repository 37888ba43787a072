//! What the files that deploy the service must agree with.

#[test]
fn kubernetes_names_the_image_of_this_version() {
    let manifest = include_str!("../../deploy/kubernetes.yaml");
    let images: Vec<_> = manifest.lines().filter_map(|line| line.trim().strip_prefix("image: ")).collect();
    assert_eq!(images, [concat!("fractald:", env!("CARGO_PKG_VERSION"))]);
}

#[test]
fn the_zone_has_sixteen_of_the_largest_pages() {
    let upstream = include_str!("../../deploy/upstream.conf");
    let size = upstream.split_once("zone fractald ").unwrap().1.split_once(';').unwrap().0;
    let (number, unit) = size.split_at(size.len() - 1);
    assert!(number.parse::<u32>().unwrap() * if unit == "m" { 1024 } else { 1 } >= 16 * 64, "{size}");
}

#[test]
fn nginx_may_open_a_file_for_each_connection_and_for_its_body() {
    let config = include_str!("../../deploy/nginx.conf");
    let setting = |name: &str| config.split_once(name).unwrap().1.split_once(';').unwrap().0.parse::<u32>().unwrap();
    assert!(setting("worker_rlimit_nofile ") >= 2 * setting("worker_connections "));
}
