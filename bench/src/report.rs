//! Prints each row as soon as it is measured, and keeps the score.

use std::time::Instant;

use anyhow::{Error, Result, ensure};

use crate::libraries::Entrant;
use crate::rows::Row;
use crate::sampling::{Figure, Outcome};
use crate::units::{Ratio, Seconds};

/// Standard output is flushed at each line, also into a pipe, so a run cut short loses nothing.
pub struct Report {
    started: Instant,
    met: usize,
    missed: usize,
    failed: usize,
}

impl Report {
    pub fn new(started: Instant) -> Self {
        Self { started, met: 0, missed: 0, failed: 0 }
    }

    /// Names each device once, with the contenders that run on it.
    pub fn devices(&self, entrants: &[Entrant]) {
        let mut devices: Vec<(String, Vec<&str>)> = Vec::new();
        for entrant in entrants {
            let (device, contender) = (entrant.library.device_name(), entrant.contender.name());
            match devices.iter_mut().find(|(known, _)| *known == device) {
                Some((_, contenders)) => contenders.push(contender),
                None => devices.push((device, vec![contender])),
            }
        }
        for (device, contenders) in devices {
            println!("{device}: {}", contenders.join(", "));
        }
        println!("opened in {}\n", self.elapsed());
    }

    pub fn heading(&self) {
        let titles = ["row", "", "ours", "best peer", "", "ratio", "target"];
        print_line(titles.map(str::to_owned), "");
    }

    pub fn no_device(&self, row: &Row) {
        println!("{:NAME_WIDTH$} skipped: no GPU", row.name);
    }

    pub fn failure(&mut self, what: &str, error: &Error) {
        // A compiler's log can be long enough to bury the table.
        let text = format!("{error:#}");
        let words: Vec<&str> = text.split_whitespace().collect();
        println!("{what:NAME_WIDTH$} FAILED: {:.500}", words.join(" "));
        self.failed += 1;
    }

    pub fn row(&mut self, row: &Row, outcomes: Vec<Outcome>) {
        let mut figures = Vec::new();
        for outcome in outcomes {
            match outcome {
                Ok(figure) => figures.push(figure),
                Err((who, error)) => self.failure(&format!("{}: {who}", row.name), &error),
            }
        }
        let (ours, mut peers): (Vec<&Figure>, Vec<&Figure>) =
            (figures.iter()).partition(|figure| figure.contender.is_ours());
        peers.sort_by(|a, b| a.call.0.total_cmp(&b.call.0));

        let mut name = row.name.clone();
        let mut others = peers.clone();
        for figure in ours {
            let rivals = row.target.rivals_of(figure.contender);
            let best = peers.iter().find(|peer| rivals.contains(&peer.contender));
            others.retain(|other| best.is_none_or(|best| best.contender != other.contender));
            self.comparison(std::mem::take(&mut name), row, figure, best.copied());
        }
        let show = |other: &Figure| format!("{} {}", other.contender, row.unit.show(other.call));
        print_list(&mut name, "also", others.into_iter().map(show));
        let whole = |it: &Figure| Some(format!("{} {}", it.contender, it.from_start?));
        print_list(&mut name, "from start", figures.iter().filter_map(whole));
    }

    fn comparison(&mut self, name: String, row: &Row, ours: &Figure, peer: Option<&Figure>) {
        let target = row.target.ratio();
        let ratio = peer.map(|peer| Ratio(peer.call.0 / ours.call.0));
        let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".to_owned());
        let cells = [
            name,
            ours.contender.name().replace("ours-", ""),
            row.unit.show(ours.call),
            or_dash(peer.map(|peer| row.unit.show(peer.call))),
            or_dash(peer.map(|peer| peer.contender.to_string())),
            or_dash(ratio.map(|ratio| ratio.to_string())),
            target.to_string(),
        ];
        if let Some(ratio) = ratio {
            self.met += usize::from(ratio >= target);
            self.missed += usize::from(ratio < target);
        }
        print_line(cells, ratio.map_or("", |ratio| verdict(ratio, target)));
    }

    pub fn finish(self) -> Result<()> {
        let (met, missed, failed) = (self.met, self.missed, self.failed);
        let elapsed = self.elapsed();
        println!("\n{met} met, {missed} missed, {failed} failed, in {elapsed}");
        ensure!(failed == 0, "see the lines marked FAILED");
        Ok(())
    }

    fn elapsed(&self) -> Seconds {
        Seconds(self.started.elapsed().as_secs_f64())
    }
}

pub fn verdict(ratio: Ratio, target: Ratio) -> &'static str {
    if ratio >= target { "met" } else { "MISSED" }
}

const NAME_WIDTH: usize = 34;

fn print_line([name, backend, ours, best, peer, ratio, target]: [String; 7], verdict: &str) {
    let line = format!(
        "{name:NAME_WIDTH$} {backend:6} {ours:>10} {best:>10} {peer:10} {ratio:>7} {target:>7} {verdict}"
    );
    println!("{}", line.trim_end());
}

/// Prints `items`, if any, after the row's name unless an earlier line has taken it.
fn print_list(name: &mut String, label: &str, items: impl Iterator<Item = String>) {
    let items: Vec<String> = items.collect();
    if !items.is_empty() {
        let name = std::mem::take(name);
        println!("{name:NAME_WIDTH$} {label}: {}", items.join(", "));
    }
}
