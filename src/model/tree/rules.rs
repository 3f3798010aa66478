//! The choices that make one kind of tree.

use crate::error::{Error, Result};
use crate::settings::{Form, Range};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SplitRule {
    MinSse,
    KdMedian,
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeafRule {
    /// The mean target, and the middle of the leaf's actions.
    NodeMiddle,
    /// The mean target, and the action of the best sample.
    BestObserved,
    /// The best sample's target and action. A leaf that spans all actions has no use for their mean.
    BestSample,
    Linear,
    Quadratic,
    /// With this bandwidth.
    Kernel(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// True for a `reg` tree, false for an `rl` tree.
    pub splits_actions: bool,
    pub split: SplitRule,
    pub leaf: LeafRule,
    pub min_leaf: usize,
    pub min_parent: usize,
    pub purity: f64,
}

impl Rules {
    /// A node with fewer samples becomes a leaf.
    pub fn least_to_split(&self) -> usize {
        self.min_parent.max(2 * self.min_leaf)
    }

    pub fn read(form: &mut Form) -> Result<Self> {
        let splits_actions = form
            .setting(
                "shape",
                "Tree shape",
                "A reg tree cuts states and actions; an rl tree cuts only states.",
            )
            .choice(&[("reg", true), ("rl", false)])?;
        Ok(Self {
            splits_actions,
            split: form
                .setting("split", "Split rule", "The best of one random cut for each variable, the best of all cuts, or each variable's median in turn.").live(true)
                .choice(&[("random", SplitRule::Random), ("min-sse", SplitRule::MinSse), ("kd-median", SplitRule::KdMedian)])?,
            leaf: read_leaf(form, splits_actions)?,
            min_leaf: form.setting("minLeaf", "Smallest leaf", "A cut must leave this many samples on each side.").live(true).count(10, 1, 1_000_000)?,
            min_parent: form.setting("minParent", "Smallest parent", "A node with fewer samples is not cut.").live(true).count(10, 2, 2_000_000)?,
            purity: form
                .setting("purity", "Purity", "A node whose targets vary less than this is not cut.").live(true)
                .number(1e-7, Range::closed(1e-20, 1e12))?,
        })
    }
}

fn read_leaf(form: &mut Form, splits_actions: bool) -> Result<LeafRule> {
    let model = form
        .setting("leaf", "Leaf model", "A leaf predicts with a plane through its targets, their mean, a kernel-weighted mean, or a parabola.")
        .choice(&[("linear", "linear"), ("constant", "constant"), ("kernel", "kernel"), ("quadratic", "quadratic")])?;
    let mut actions =
        [("node-middle", LeafRule::NodeMiddle), ("best-observed", LeafRule::BestObserved)];
    actions.rotate_left(usize::from(!splits_actions));
    let constant = form
        .setting(
            "action",
            "Leaf action",
            "A constant leaf proposes the middle of its actions, or the action of its best sample.",
        )
        .when(model == "constant" || !splits_actions)
        .choice(&actions)?;
    let bandwidth = form
        .setting(
            "bandwidth",
            "Leaf bandwidth",
            "The reach of a kernel leaf's samples, with every variable scaled to run from −1 to 1.",
        )
        .when(model == "kernel")
        .number(0.1, Range::closed(0.001, 10.0))?;
    match (model, constant) {
        ("linear", _) => Ok(LeafRule::Linear),
        ("quadratic", _) => Ok(LeafRule::Quadratic),
        ("kernel", _) => Ok(LeafRule::Kernel(bandwidth)),
        _ if splits_actions => Ok(constant),
        (_, LeafRule::BestObserved) => Ok(LeafRule::BestSample),
        _ => Err(Error::must_be(
            &form.path_of("action"),
            "\"best-observed\" in an rl tree, where every leaf has the same middle",
            "\"node-middle\"",
        )),
    }
}
