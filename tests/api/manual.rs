//! Every link in the manual leads to a file that exists, and to a heading that it has.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

fn events(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// The anchor that GitHub gives each heading.
fn anchors(markdown: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut text = String::new();
    for event in events(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(TagEnd::Heading(_)) => {
                let kept = text.chars().filter(|each| each.is_alphanumeric() || " -_".contains(*each));
                anchors.push(kept.collect::<String>().to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

/// Where the links and pictures lead, but for those to other sites.
fn links(markdown: &str) -> Vec<String> {
    let targets = events(markdown).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.into_string()),
        _ => None,
    });
    targets.filter(|target| !target.contains("://")).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let has_anchor = |markdown: String| anchors(&markdown).iter().any(|each| each == anchor);
    if anchor.is_empty() { target.exists() } else { fs::read_to_string(target).is_ok_and(has_anchor) }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut checked = 0;
    let mut broken = Vec::new();
    for page in [pages_in(root()), pages_in(&root().join("docs"))].concat() {
        for link in links(&fs::read_to_string(&page).unwrap()) {
            checked += 1;
            if !leads_somewhere(&page, &link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
    assert!(checked > 50, "only {checked} links were found");
}

#[test]
fn the_readme_leads_to_every_page() {
    let links = links(include_str!("../../README.md"));
    for page in pages_in(&root().join("docs")) {
        let path = format!("docs/{}", page.file_name().unwrap().display());
        assert!(links.iter().any(|link| link.starts_with(&path)), "{path}");
    }
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let readme = root().join("README.md");
    for (link, expected) in [
        ("docs/api.md#far-depths", true),
        ("#limits", true),
        ("docs/api.md#near-depths", false),
        ("docs/none.md", false),
        ("#far-depths", false),
    ] {
        assert_eq!(leads_somewhere(&readme, link), expected, "{link}");
    }
}
