//! Format 2 to 3: an episode lists its follow-ups, which format 2 showed only by their results.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{footprints, parse};
use crate::store::{Result, Rows};

/// Only an entry with a footprint can be amended, or a spell that fell due within one.
pub(super) fn migrate(rows: Rows<'_>) -> Result<()> {
    let Some((oldest, _)) = footprints(rows)?.last().transpose()? else { return Ok(()) };
    let mut so_far = HashMap::new();
    for number in oldest..=rows.last_number()? {
        let Some(row) = rows.entry(number)? else { continue };
        let mut episode = rows.outcome(number)?.as_deref().map(parse).unwrap_or_default();
        let mut follow_ups = implied_by(&episode["outcome"]);
        // An entry that an amendment replaced keeps its footprint, and may stand again.
        if follow_ups.is_empty()
            || (row.undone && row.parent.is_some() && rows.footprint(number)?.is_none())
        {
            continue;
        }
        let earlier = so_far.insert(row.parent.unwrap_or(number), follow_ups.clone());
        follow_ups.retain(|it| earlier.as_ref().is_none_or(|earlier| !earlier.contains(it)));
        episode["follow_ups"] = follow_ups.into();
        rows.rewrite_entry(&row, Some(&episode.to_string()))?;
    }
    Ok(())
}

/// Every follow-up that an outcome shows to have happened, in any entry up to its own.
fn implied_by(outcome: &Value) -> Vec<Value> {
    let (marvel, amber) = (&outcome["marvel"], &outcome["amber"]);
    let casting = &amber["casting"];
    let signs = [
        (&marvel["cast"]["sustained"], json!("sustain")),
        (&marvel["hit"], json!("roll_to_hit")),
        (&marvel["damaged"][0], json!("apply_damage")),
        (&marvel["effects"]["full"], json!("take_effect")),
        (&marvel["effects"]["lessened"], json!("lessen")),
        (&marvel["retribution"], json!({"retribution": marvel["retribution"]})),
        (&casting["overruled"], json!({"ruling": "overrule"})),
        (&casting["bend"], json!({"ruling": {"bend": casting["bend"]}})),
        (&casting["intrusive"], json!({"ruling": "intrusive"})),
        (&casting["fumbled"], json!({"ruling": "fumble"})),
        (&casting["timing"]["has_passed"], json!({"ruling": "let_it_pass"})),
        (&amber["travelled"][0], json!("go_through")),
    ];
    let shown = signs.into_iter().filter(|(sign, _)| !sign.is_null() && **sign != false);
    shown.map(|(_, follow_up)| follow_up).collect()
}
