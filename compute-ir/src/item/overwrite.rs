//! Finds outputs whose old contents cannot matter, so that a new buffer need not be zeroed first.

use crate::Kernel;
use crate::kernel::{Expression, Root, Statement};

/// Whether every run stores to all of `root` before it loads any of it.
pub(super) fn is_certain(kernel: &Kernel, root: Root) -> bool {
    let overwrites = |statement: &Statement| matches!(statement, Statement::Store(place, _) if place.root == root && place.path.is_empty());
    // A jump stays inside the top-level statement that holds its label, and only a fault returns.
    let before = kernel.body.iter().position(overwrites).map(|store| &kernel.body[..store]);
    kernel.checks.is_empty() && before.is_some_and(|before| !loads(kernel, before, root))
}

fn loads(kernel: &Kernel, block: &[Statement], root: Root) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Let(value) => {
            matches!(&kernel.values[value.0].0, Expression::Load(place) if place.root == root)
        }
        Statement::If(_, then, otherwise) => loads(kernel, then, root) || loads(kernel, otherwise, root),
        Statement::Loop(body) | Statement::Labelled(_, body) => loads(kernel, body, root),
        _ => false,
    })
}
