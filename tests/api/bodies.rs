//! A solid's isometric view and its surface, against its cells.

#![expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "geometry")]

use std::collections::BTreeMap;
use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::process::Scratch;
use crate::support::{Picture, Service};

/// A window in a random solid of three symbols, and its cells by layer, row and column.
async fn random_window(service: &Service, rng: &mut Rng) -> (Value, Vec<Vec<Vec<u8>>>) {
    let mut block = || {
        let mut row = || (0..3).map(|_| rng.choice(['a', 'a', 'b', 'c']).unwrap()).collect::<String>();
        format!("{}/{}//{}/{}", row(), row(), row(), row())
    };
    let mut fields = json!({ "rule": { "a": block(), "b": block(), "c": block() }, "start": "b", "depth": 30 });
    for (axis, least, most) in [("z", 1, 6), ("r", 0, 6), ("c", 0, if rng.u8(..9) == 0 { 140 } else { 6 })] {
        let first = rng.usize(..1000);
        (fields[format!("{axis}1")], fields[format!("{axis}2")]) =
            (first.into(), (first + rng.usize(least..most)).into());
    }
    let text = service.post("/solid/region?format=text", fields.to_string()).await.text();
    (fields, text.split("\n\n").map(|layer| layer.lines().map(Vec::from).collect()).collect())
}

#[tokio::test]
async fn a_view_shows_the_face_that_a_ray_meets_first() {
    const SCALE: f64 = 9.0;
    let service = Service::start().await;
    let mut rng = Rng::with_seed(30);
    for _ in 0..25 {
        let (fields, cells) = random_window(&service, &mut rng).await;
        let picture = Picture::decode(
            service.post(&format!("/solid/region?format=png&scale={SCALE}"), fields.to_string()).await.bytes(),
        );
        let [layers, rows, columns] = [cells.len(), cells[0].len(), cells[0][0].len()].map(|side| side as f64);
        let slant = 0.75f64.sqrt();
        let (height, width) = picture.size;
        let middle = width as f64 / 2.0 + (rows - columns) / 2.0 * slant * SCALE;
        let top = (height as f64 - (rows.midpoint(columns) + layers) * SCALE) / 2.0;
        // Each name and face has one colour of its own.
        let mut colours = BTreeMap::new();
        for (pixel, colour) in picture.colours().chunks(3).enumerate() {
            let down = ((pixel / width) as f64 + 0.5 - top) / SCALE;
            let aside = ((pixel % width) as f64 + 0.5 - middle) / (2.0 * slant * SCALE);
            let from = [0.0, down - aside, down + aside];
            // The ray goes down through the layers, and enters a cell wherever a coordinate is whole.
            let entries = (0..cells.len())
                .flat_map(|layer| [0, 1, 2].map(|axis| (layer as f64 + from[axis].rem_euclid(1.0), axis)));
            let mut entries: Vec<_> = entries.collect();
            entries.sort_by(|one, two| one.0.total_cmp(&two.0));
            if entries.windows(2).any(|pair| pair[1].0 - pair[0].0 < 1e-6) || entries[2].0 > 1.0 - 1e-6 {
                continue;
            }
            let seen = entries.into_iter().find_map(|(depth, axis)| {
                let place = [depth + 1e-7, from[1] - depth - 1e-7, from[2] - depth - 1e-7];
                let [z, y, x] = place.map(|side| if side < 0.0 { usize::MAX } else { side as usize });
                Some((*cells.get(z)?.get(y)?.get(x).filter(|&&cell| cell != b'a')?, axis))
            });
            assert_eq!(*colours.entry(seen).or_insert(colour.to_vec()), colour, "{fields} at pixel {pixel}");
        }
        assert_eq!(colours[&None], [255; 3]);
        assert!(colours.values().all(|one| colours.values().filter(|&two| one == two).count() == 1), "{fields}");
    }
}

#[tokio::test]
async fn a_surface_has_each_face_between_an_empty_cell_and_another_and_faces_outwards() {
    let service = Service::start().await;
    let mut rng = Rng::with_seed(84);
    for _ in 0..60 {
        let (fields, cells) = random_window(&service, &mut rng).await;
        let is_filled = |[x, y, z]: [f32; 3]| {
            let place = |side: f32| if side < 0.0 { usize::MAX } else { side as usize };
            let cell = || cells.iter().rev().nth(place(z))?.iter().rev().nth(place(y))?.get(place(x));
            cell().is_some_and(|&cell| cell != b'a')
        };
        let reply = service.post("/solid/region?format=stl", fields.to_string()).await;
        let filled = cells.iter().flatten().flatten().filter(|&&cell| cell != b'a').count();
        if filled == 0 {
            reply.is_error(422, "invalid_value", "z1", "no surface");
            continue;
        }
        let (head, triangles) = reply.bytes().split_at(84);
        assert_eq!(50 * u32::from_le_bytes(head[80..].try_into().unwrap()) as usize, triangles.len());
        let mut volume = 0.0;
        for triangle in triangles.chunks(50) {
            let numbers: Vec<_> = triangle.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
            let &[normal, a, b, c] = numbers.as_chunks::<3>().0 else { unreachable!() };
            let cross =
                [(1, 2), (2, 0), (0, 1)].map(|(u, v)| (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]));
            assert!((0..3).all(|axis| (cross[axis] - normal[axis]).abs() < 1e-6), "{fields}");
            let beside = |by: f32| [0, 1, 2].map(|axis| (a[axis] + b[axis] + c[axis]) / 3.0 + by * normal[axis]);
            assert!(is_filled(beside(-0.5)) && !is_filled(beside(0.5)), "{fields}");
            volume += f64::from(a[0] * normal[0]) / 2.0;
        }
        assert!((volume - filled as f64).abs() < 1e-6, "{fields}");
        let weights = "b:6,c:6,bb:-2,bc:-2,cb:-2,cc:-2,b/b:-2,b/c:-2,c/b:-2,c/c:-2,b//b:-2,b//c:-2,c//b:-2,c//c:-2";
        let area = service.post(&format!("/solid/count?weights={weights}"), fields.to_string()).await.json();
        assert_eq!(area["count"], (triangles.len() / 100).to_string(), "{fields}");
    }
}

#[tokio::test]
async fn a_masks_blank_is_empty_under_any_name_and_so_is_a_colour_of_none() {
    let service = Service::start().await;
    let sponge =
        async |fields: &str| service.get(&format!("/solid/region?preset=menger-sponge&depth=2&{fields}")).await;
    assert!(sponge("format=stl").await.bytes() == sponge("format=stl&symbols=X:0,.:1").await.bytes());
    assert!(
        Picture::decode(sponge("format=png&colors=X:none").await.bytes()).colours().iter().all(|&value| value == 255)
    );
    assert!((950..1100).contains(&Picture::decode(sponge("format=png").await.bytes()).size.1));
}

#[tokio::test]
async fn what_is_too_large_is_refused_with_advice() {
    let service = Service::start().await;
    let surface = service.get("/solid/region?preset=menger-sponge&depth=6&format=stl").await;
    surface.is_error(422, "limit_exceeded", "depth", "16777216 triangles");
    assert_eq!(surface.advised("depth"), 5);
    let picture = service.get("/solid/region?preset=menger-sponge&depth=2&format=png&scale=100000").await;
    picture.is_error(422, "limit_exceeded", "scale", "pixels");
    assert!(picture.advised("scale") > 50);
    service.get("/fractal/region?preset=vicsek&depth=1&format=stl").await.is_error(
        422,
        "invalid_value",
        "format",
        "one of",
    );
}

#[tokio::test]
#[ignore = "needs python3 with trimesh on PATH"]
async fn a_mesh_library_finds_the_sponge_closed() {
    let scratch = Scratch::new();
    let reply = Service::start().await.get("/solid/region?preset=menger-sponge&depth=2&format=stl").await;
    std::fs::write(scratch.0.join("sponge.stl"), reply.bytes()).unwrap();
    let script = "import trimesh; mesh = trimesh.load('sponge.stl')\n\
        assert mesh.is_watertight and mesh.is_winding_consistent and (round(mesh.volume), round(mesh.area)) == (400, 1056)";
    assert!(Command::new("python3").args(["-c", script]).current_dir(&scratch.0).status().unwrap().success());
}
