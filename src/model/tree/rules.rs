//! The choices that make one kind of tree.

use crate::error::Result;
use crate::settings::{Form, Range};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SplitRule {
    MinSse,
    KdMedian,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeafRule {
    Constant,
    Linear,
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub split: SplitRule,
    pub leaf: LeafRule,
    pub min_leaf: usize,
    pub min_parent: usize,
    pub purity: f64,
}

impl Rules {
    pub fn read(form: &mut Form) -> Result<Self> {
        Ok(Self {
            split: form
                .setting("split", "Split rule", "The best of one random cut for each variable, the best of all cuts, or each variable's median in turn.")
                .choice(&[("random", SplitRule::Random), ("min-sse", SplitRule::MinSse), ("kd-median", SplitRule::KdMedian)])?,
            leaf: form
                .setting("leaf", "Leaf model", "A leaf predicts with a plane through its targets, or with their mean.")
                .choice(&[("linear", LeafRule::Linear), ("constant", LeafRule::Constant)])?,
            min_leaf: form.setting("minLeaf", "Smallest leaf", "A cut must leave this many samples on each side.").count(10, 1, 1_000_000)?,
            min_parent: form.setting("minParent", "Smallest parent", "A node with fewer samples is not cut.").count(10, 2, 2_000_000)?,
            purity: form
                .setting("purity", "Purity", "A node whose targets vary less than this is not cut.")
                .number(1e-7, Range::closed(1e-20, 1e12))?,
        })
    }
}
