//! The listing, the map, and the symbol files as their readers take them.

use std::collections::HashMap;

use polycart_asm::*;

use crate::common::*;

const SOURCE: &str = r#".macro twice
    inx
    inx
.endmacro
.zeropage
pointer: .res 2
.data
lives:  .byte 3
.segment "BANK1"
    .res $2000
.proc far
    lda (pointer),y
@spin:
    bne @spin
    twice
.endproc
.code
reset:  jsr far
.segment "CHR"
tiles:  .byte 1
"#;

fn program() -> Program {
    build_for(Board::Mmc3.layout(), SOURCE).unwrap()
}

#[test]
fn the_listing_has_addresses_bytes_and_cycles() {
    let listing = program().listing();
    let rows: Vec<_> = listing
        .lines()
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    for row in [
        "01:A000 B1 00 5+ 12 lda (pointer),y",
        "01:A002 D0 FE 2/3 14 bne @spin",
        "01:A005 E8 2 3> inx",
        "0000 (2 bytes) 6 pointer: .res 2",
    ] {
        assert!(rows.iter().any(|it| it == row), "{row} is not in {listing}");
    }
}

#[test]
fn the_map_shows_free_space() {
    let expected = "\
FIXED (ROM): 11 of 16384 bytes used, 16373 free
  $C000-$C002      3  CODE
  $C003-$C003      1  DATA, to be copied to $0300
  $C004-$FFF8  16373  (free)
  $FFF9-$FFF9      1  STARTUP
  $FFFA-$FFFF      6  VECTORS
";
    let map = program().map();
    assert!(map.contains(expected), "{map}");
}

#[test]
fn name_lists_go_by_16_kib_of_prg_rom() {
    let lists = program().name_lists();
    let lists: Vec<_> = lists
        .iter()
        .map(|(ending, text)| (ending.as_str(), text.as_str()))
        .collect();
    assert_eq!(
        lists,
        [
            (".ram.nl", "$0000/02#pointer#\n$0300#lives#\n"),
            (".0.nl", ""),
            (".1.nl", "$A000#far#\n$A002#far@spin#\n"),
            (".2.nl", ""),
            (".3.nl", "$C000#reset#\n"),
        ]
    );
}

type Record<'a> = HashMap<&'a str, &'a str>;

/// The records of one kind. Each one's id is its index.
fn records<'a>(text: &'a str, kind: &str) -> Vec<Record<'a>> {
    let rows = text
        .lines()
        .filter_map(|row| row.strip_prefix(kind)?.strip_prefix('\t'));
    rows.map(|row| {
        row.split(',')
            .map(|pair| pair.split_once('=').unwrap())
            .collect()
    })
    .collect()
}

fn number(text: &str) -> usize {
    text.strip_prefix("0x")
        .map_or_else(|| text.parse(), |hex| usize::from_str_radix(hex, 16))
        .unwrap()
}

#[test]
fn the_debug_file_leads_from_bytes_to_lines_and_from_names_to_bytes() {
    let text = program().debug_info("game.nes", |source| format!("../{}", source.path));
    let [files, lines, segments, spans, symbols] =
        ["file", "line", "seg", "span", "sym"].map(|kind| records(&text, kind));
    let segment_of = |record: &Record| &segments[number(record["seg"])];

    let lines_at = |prg_offset: usize| {
        let holds = |span: &str| {
            let span = &spans[number(span)];
            segment_of(span)
                .get("ooffs")
                .is_some_and(|start| number(start) + number(span["start"]) == 16 + prg_offset)
        };
        let found = lines.iter().filter(|line| {
            line.get("span")
                .is_some_and(|ids| ids.split('+').any(holds))
        });
        found
            .map(|line| {
                (
                    files[number(line["file"])]["name"],
                    line["line"],
                    line.get("type").copied(),
                )
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(lines_at(0x6002), [("\"../main.s\"", "14", None)]);
    assert_eq!(
        lines_at(0x6005),
        [
            ("\"../main.s\"", "3", Some("2")),
            ("\"../main.s\"", "15", None)
        ]
    );

    let symbol = |name: &str| {
        symbols
            .iter()
            .find(|symbol| symbol["name"] == format!("\"{name}\""))
            .unwrap()
    };
    let (far, bank) = (symbol("far"), segment_of(symbol("far")));
    assert_eq!(
        number(far["val"]) - number(bank["start"]) + number(bank["ooffs"]) - 16,
        0x6000
    );
    assert_eq!(
        (
            far["type"],
            lines[number(far["def"])]["line"],
            lines[number(far["ref"])]["line"]
        ),
        ("lab", "11", "18")
    );
    assert_eq!(symbol("@spin")["parent"], far["id"]);
    assert_eq!(
        (
            symbol("lives")["val"],
            segment_of(symbol("lives")).get("ooffs")
        ),
        ("0x300", None)
    );

    let info = &records(&text, "info")[0];
    assert!(
        info.iter()
            .all(|(kind, count)| records(&text, kind).len() == number(count))
    );
}

#[test]
fn names_and_paths_stay_text() {
    let mut code = Code::new();
    code.segment("CODE_\",type=rw")
        .label("a#b\",\n$C000#c")
        .rts();
    let program = link_files(
        Assembly::new(Board::Nrom.layout()).add_code("x\"\nsym\t", code),
        &[],
    )
    .unwrap();
    assert_eq!(program.name_lists()[1].1, "$8000#a_b____C000_c#\n");
    let text = program.debug_info("\"\n", |source| source.path.to_owned());
    let names: Vec<_> = records(&text, "sym")
        .iter()
        .map(|symbol| symbol["name"])
        .collect();
    assert_eq!(names, ["\"a_b____C000_c\""]);
    assert_eq!(records(&text, "file")[1]["name"], "\"x__sym_\"");
}
