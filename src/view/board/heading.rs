//! The top of the board: the current item, on its way to becoming positions.

use ratatui::text::{Line, Span};

use super::{BoardFrame, Stage, cut, formulas};
use crate::filter::{Kind, Trace};
use crate::session::Probe;
use crate::text::human;
use crate::view::theme;

/// One line that changes with the stage or, given room, one for each stage.
pub fn lines(frame: &BoardFrame, width: u16, rows: u16, with_working: bool) -> Vec<Line<'static>> {
    if frame.scene.filter.hash.is_by_hand() {
        return formulas::lines(frame, width, rows);
    }
    let is_roomy = rows >= 3;
    let (Some(outcome), Some(probe)) = (frame.outcome(), frame.probe()) else {
        return Vec::new();
    };
    let item = cut(
        &human::quoted(&probe.item),
        if is_roomy { width / 2 } else { width * 2 / 5 },
    );
    let mut first = Line::from(vec![
        Span::styled(format!("{} ", outcome.command), theme::QUIET),
        Span::styled(item, theme::PROBE.bold()),
        Span::raw("  "),
    ]);
    let room = width.saturating_sub(first.width() as u16);
    let working = |label: &str, text: String, room| {
        Span::styled(cut(&format!("{label}{text}"), room), theme::QUIET)
    };
    match frame.stage {
        Stage::Bytes if !is_roomy => {
            first.push_span(working("→ ", human::hex(&probe.bytes, " "), room))
        }
        Stage::Digest if !is_roomy => first.push_span(working("→ ", hashes(probe, 3), room)),
        Stage::Bytes | Stage::Digest => {}
        _ => first.push_span(cut(&positions(probe, frame.scene.filter.kind, room), room)),
    }
    let mut lines = vec![first];
    if is_roomy && with_working {
        lines.push(working("bytes  ", human::hex(&probe.bytes, " "), width).into());
        if frame.stage >= Stage::Digest {
            lines.push(working("hash   ", hashes(probe, 8), width).into());
        }
    }
    lines
}

fn hashes(probe: &Probe, digest_bytes: usize) -> String {
    let hashes = probe.hashes(digest_bytes).into_iter();
    let named: Vec<_> = hashes.map(|(name, hex)| format!("{name} {hex}")).collect();
    named.join("  ")
}

fn positions(probe: &Probe, kind: Kind, room: u16) -> String {
    match (&probe.trace, &probe.positions[..]) {
        (Trace::Digests { .. }, [first, second]) => format!("sha256 → {first}  md5 → {second}"),
        (Trace::Blocked { block, .. }, _) => format!("→ block {}", human::commas(*block)),
        (Trace::Cuckoo { fingerprint, .. }, _) => format!("→ fingerprint {fingerprint}"),
        _ if !kind.has_fixed_positions() => String::new(),
        (_, all) => {
            let listed = format!(
                "→ {}",
                all.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
            );
            let fits = listed.chars().count() <= usize::from(room);
            if fits {
                listed
            } else {
                format!("→ {}", human::plural(all.len() as u64, "position"))
            }
        }
    }
}
