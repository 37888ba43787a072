//! Fields filled with long runs and alternations of everything that a reader treats specially.

use crate::cases::Case;

/// Each is repeated alone, and in turn with each other.
const PIECES: [&str; 28] = [
    "(", ")", "=", "+", " ", "\t", "\n", "\r", "/", ",", ";", ":", "->", "\"", "'", "[", "]", "{", "}", "# ", "-", "0",
    "1", ".", "X", "1.0", "é", "\\",
];
/// Each is only repeated alone.
const PHRASES: [&str; 36] = [
    "1//",
    "1\n\n",
    "1 1//",
    "1+1/",
    "[[1]],",
    "[1],+",
    "[\"1\",\"1\"],",
    "\"1+1\",",
    "1,1;",
    "F+",
    "[+F]",
    "−",
    "# a\n1 1\n",
    "[1],",
    "[],",
    "\"1\",",
    "\"\",",
    "\"\\u0031\",",
    "\"1 1\",",
    "[\"\\u0031\"],",
    "'1',",
    "{1},",
    "[1.0],",
    "true,",
    "1e0 ",
    "1e0\n",
    "1 / ",
    "1 1\n",
    "1;1 \n",
    "1,\n",
    "0.\n",
    "0 ;\n",
    " 1\n",
    "\"\":1,",
    "a&",
    "%20",
];

/// A field, and what goes before and after the run in it.
pub struct Place {
    pub name: &'static str,
    path: &'static str,
    /// The other fields, as a form. Where it can, it ends the request with a bad window as soon as the field is read.
    others: &'static str,
    /// With no field, the text is the whole body.
    field: &'static str,
    around: [&'static str; 2],
}

#[rustfmt::skip]
pub fn places() -> impl Iterator<Item = Place> {
    const REGION: &str = "/fractal/region";
    const SOLID: &str = "/solid/region";
    const MANY_KEYS: &str = "'0'->0 a->a b->b c->c d->d e->e f->f g->g h->h i->i j->j k->k l->l m->m n->n o->o 1->";
    [
        ("mask",          REGION,           "depth=0&r1=x&",                   "mask",    ["", ""]),
        ("mask inside",   REGION,           "depth=0&r1=x&",                   "mask",    ["1 ;", "1"]),
        ("mask rows",     REGION,           "depth=0&r1=x&",                   "mask",    ["[", "\" ;\"]"]),
        ("mask cells",    REGION,           "depth=0&r1=x&",                   "mask",    ["[", "[\" \",\";\"]]"]),
        ("start",         REGION,           "depth=0&r1=x&mask=10&",           "start",   ["1", "1"]),
        ("start cells",   REGION,           "depth=0&r1=x&mask=10&",           "start",   ["[[", "1]]"]),
        ("pattern",       "/carpet/count",  "s=0&",                            "pattern", ["", "1"]),
        ("rule",          REGION,           "depth=0&r1=x&start=1&",           "rule",    ["", "1:11"]),
        ("rule lines",    REGION,           "depth=0&r1=x&start=1&",           "rule",    [MANY_KEYS, ""]),
        ("rule block",    REGION,           "depth=0&r1=x&start=1&",           "rule",    ["0:a", "b"]),
        ("rule list",     REGION,           "depth=0&r1=x&start=1&",           "rule",    ["{1:[", "1]}"]),
        ("rule grid",     REGION,           "depth=0&r1=x&start=1&",           "rule",    ["0: 0+0, 1: ", "1"]),
        ("rule branch",   REGION,           "depth=0&r1=x&start=F&",           "rule",    ["F -> [+F ", "F]."]),
        ("rules list",    REGION,           "depth=0&r1=x&start=1&",           "rules",   ["[{\"0\":+[\"0\",\"0\"],\"1\":[", "]}]"]),
        ("L-system start", REGION,          "depth=0&r1=x&rule=F:F-F&",        "start",   ["F+", "@"]),
        ("lsystem",       REGION,           "depth=0&r1=x&start=F&",           "lsystem", ["", "F=F"]),
        ("lsystem block", REGION,           "depth=0&r1=x&",                   "lsystem", ["axiom:F\nF=F", "F"]),
        ("lsystem axiom", REGION,           "depth=0&r1=x&",                   "lsystem", ["F=F\naxiom:F", "F"]),
        ("blank pattern", "/fractal/count", "depth=0&mask=10&mod=x&",          "pattern", ["[", "\"1+\"]"]),
        ("solid mask",    SOLID,            "depth=0&r1=x&",                   "mask",    ["", "1+"]),
        ("solid layers",  SOLID,            "depth=0&r1=x&",                   "mask",    ["[", "\"1+\"]"]),
        ("solid masks",   SOLID,            "depth=0&r1=x&",                   "masks",   ["[[", "[\"1\",+\" \"]]]"]),
        ("solid rules",   SOLID,            "depth=0&r1=x&start=1&",           "rules",   ["[{\"0\":+\"0 0\",\"1\":[", "]}]"]),
        ("weights",       "/fractal/count", "depth=0&mask=10&mod=x&",          "weights", ["", "1:1"]),
        ("weights key",   "/fractal/count", "depth=0&mask=10&mod=x&",          "weights", ["{\"1", "1+\":1}"]),
        ("weights value", "/fractal/count", "depth=0&mask=10&mod=x&",          "weights", ["1:+1", "x"]),
        ("symbols",       "/carpet/region", "s=0&",                            "symbols", ["0:a", "b"]),
        ("colors",        "/carpet/region", "s=0&format=png&",                 "colors",  ["0:a", "b"]),
        ("integer",       "/carpet/region", "s=0&",                            "r1",      ["1", "1"]),
        ("form",          "/carpet/count",  "",                                "",        ["s=0&pattern=", ""]),
        ("object",        "/carpet/count",  "",                                "",        ["{", "\"s\":0}"]),
        ("array",         "/carpet/count",  "",                                "",        ["{\"s\":0,\"pattern\":[", "\"1\"]}"]),
        ("judge numbers", "/carpet/region", "",                                "",        ["1", "1"]),
        ("judge rows",    "/cantor/count",  "",                                "",        ["{\"X\",", "\"X\"} 0"]),
    ]
    .into_iter()
    .map(|(name, path, others, field, around)| Place { name, path, others, field, around })
}

/// Everything that is repeated.
pub fn units() -> impl Iterator<Item = String> {
    let pairs = (0..PIECES.len()).flat_map(|at| PIECES[..at].iter().map(move |other| [PIECES[at], other].concat()));
    PIECES.into_iter().chain(PHRASES).map(String::from).chain(pairs)
}

impl Place {
    /// A body of nearly `bytes`. A form takes every character as it is, so none is longer than in the field.
    pub fn filled(&self, unit: &str, bytes: usize) -> Case {
        let Self { name, path, others, field, around: [before, after] } = *self;
        let run = unit.repeat((bytes - 200) / unit.len());
        let equals = if field.is_empty() { "" } else { "=" };
        // The last `&` keeps line ends from being trimmed.
        let end = if field.is_empty() { "" } else { "&" };
        let body = [others, field, equals, before, &run, after, end].concat().into();
        Case { name: format!("read {name} {unit:?}"), path: path.into(), body, gzip: false }
    }
}

/// Lists of as many rules as there may be, each with a short block for every letter and digit.
pub fn many_blocks() -> impl Iterator<Item = Case> {
    let keys = || ('0'..='9').chain('a'..='z').chain('A'..='Z');
    [("plain", "a"), ("table", "a+a"), ("list", "[a,a]"), ("strings", "['a','a']"), ("spaced", "a+-a+a")]
        .into_iter()
        .map(move |(name, block)| {
            let rule: Vec<_> = keys().map(|key| format!("{key}:{block}")).collect();
            let rules = vec![format!("{{{}}}", rule.join(",")); 1000].join(",");
            let body = format!("depth=0&r1=x&start=a&rules=[{rules}]").into();
            Case { name: format!("read many blocks, {name}"), path: "/fractal/region".into(), body, gzip: false }
        })
}
