//! The text of `/help`. Backticks mark what to type.

use crate::base::keywords;
use crate::game::rules::{Edition, HouseRules, SpellEffects, System};

keywords! {
    Topic {
        Start = "first-steps",
        Import = "import",
        Casting = "cast-a-spell",
        Fights = "run-a-fight",
        Calls = "call-for-a-roll",
        Evening = "end-the-evening",
        Advancement = "advance-a-hero",
        Beings = "play-the-beings",
        Post = "play-by-post", Gm = "GM",
        Amber = "amber",
        Commands = "commands",
        Feats = "FEATs",
        Karma = "karma",
        Resources = "resources-and-popularity", Stunts = "stunts", Shifts = "shifts",
        Personal = "personal",
        Universal = "universal",
        Dimensional = "dimensional",
        Groups = "groups",
        Entreaties = "entreaties",
        Targets = "targets",
        Ground = "ground",
        Range = "range", Foes = "foes-that-play-themselves", Attacks = "attacks",
        Defences = "defences",
        Effects = "effects",
        Dying = "dying",
        Damage = "damage",
        Initiative = "initiative",
        Clock = "clock",
        Secrets = "secrets",
        Undoing = "undoing",
        Crafting = "crafting",
        Mana = "mana",
        Places = "places",
        Hanging = "hanging",
        Openings = "openings",
        Wards = "wards", Active = "active-spells", Reach = "reach", World = "spells-that-change-the-world", Wounds = "wounds-and-exhaustion", Flow = "flow-of-time", Rivals = "rivals",
    }
}

impl Topic {
    /// Whether the topic is a how-to, not a rule. How-tos are declared first.
    pub fn is_how_to(self) -> bool {
        self <= Self::Commands
    }

    pub fn is_for(self, played: System) -> bool {
        self.system().is_none_or(|own| own == played)
    }

    /// The only game that the topic is about, if any. Amber's rules are declared last.
    pub fn system(self) -> Option<System> {
        match self {
            Self::Start
            | Self::Gm
            | Self::Commands
            | Self::Import
            | Self::Post
            | Self::Clock
            | Self::Secrets
            | Self::Undoing => None,
            _ if self == Self::Amber || self >= Self::Crafting => Some(System::Amber),
            _ => Some(System::Marvel),
        }
    }

    /// The topic's summary and paragraphs, under this game's rules.
    pub fn text(self, rules: HouseRules) -> (&'static str, Vec<&'static str>) {
        let advanced = rules.edition == Edition::Advanced;
        let either = |holds: bool, so: &'static str, otherwise: &'static str| {
            if holds { so } else { otherwise }
        };
        match self {
            Self::Start => (
                "Entreat runs the magic of Marvel Super Heroes and Amber Diceless.",
                vec![
                    "A player needs only `/act`. It gives you a character, and then a button for each thing that you can do.",
                    "A GM needs only `/gm`. It sets up the game, and then shows the party and whatever waits for you.",
                    "Made a slip? `/undo`.",
                ],
            ),
            Self::Casting => (
                "A spell is cast from a menu, or by its name.",
                vec![
                    "`/cast` alone opens the menu, and `/cast spell:Crimson Bands target:Thug` casts at once. `/odds` tells your chances first, and `/drain` what it has cost you.",
                    "`/pick` chooses the day's spell from a group, `/entreat` asks a being for anything, and `/feat` makes any other roll.",
                ],
            ),
            Self::Calls => (
                "One card asks everyone for a roll.",
                vec![
                    "`/call ability:intuition intensity:Good` mentions each player, who presses Roll or Roll with Karma. NPCs roll at once, and the GM can press Roll the rest.",
                    "`who:` names the characters. With `secret:true` all are rolled at once, and only the GM knows of it.",
                ],
            ),
            Self::Evening => (
                "Award the Karma, leave a note, and next time read the recap.",
                vec![
                    "`/karma award for:Stopping robbery` gives the book's figure to each player's character, and `amount:` your own. After a fight, press Award Karma. `/karma log` shows where it went.",
                    "`/note text:` keeps a line for next time. `/recap` tells the last evening and how things stand, and the GM's Share posts it. `/recap file:true` gives the whole log.",
                ],
            ),
            Self::Advancement => (
                "Karma buys points, powers and spells, if the GM approves.",
                vec![
                    "`/advance what:strength points:2` shows the price and waits. A point of an ability costs 10 × its number, and 400 more to enter a rank. For a power or a spell it is 20 × and 500.",
                    either(
                        advanced,
                        "`/advance what:Flight new:spell rank:Good` learns something new, for 3,000 + 40 × its number.",
                        "`/advance what:Flight new:spell` learns a spell for 2,500, or a group for 1,500 a member. A new power is 3,000 + 40 × its number.",
                    ),
                    "Points of Fighting, Agility, Strength or Endurance add to full Health. A new spell in Realms of Magic is Excellent unless `rank` is given. The prices of powers and spells rest on one fan transcription of the books.",
                ],
            ),
            Self::Beings => (
                "Beings remember those who call on them, and others may be watching.",
                vec![
                    "`/contact being:Cyttorak` tells its story so far. A GM adds `disposition:` to set its stance, or `note:` for a debt or an offence, which the next call recalls.",
                    "`/being watch name:Umar` has an NPC or a being roll in secret to notice dimensional magic. Only a GM's `/recap` and `/drain` tell of it.",
                ],
            ),
            Self::Gm => (
                "The GM moves the clock, speaks for beings, and can undo anything.",
                vec![
                    "Name the GM with `/game set gm:`. Until then it is anyone with Manage Server. `/game set edition:realms` plays Realms of Magic.",
                    "Make foes with `/character create marvel name:Thug psyche:Typical npc:true count:4`. Add `character:` to any command to act for one, or `/character use` it.",
                    "`/contact being:Cyttorak disposition:unfriendly` sets a being's stance. `/time advance` ends a turn. `/drain` with no active character shows everyone.",
                    "When a cast needs you, it shows buttons; `/log waiting:true` posts them again. Amend corrects the shift or the targets of any roll, and keeps the dice.",
                    "`/game create` starts another game in another channel.",
                ],
            ),
            Self::Post => (
                "A game by post keeps moving while a player is away.",
                vec![
                    "Press Nudge on anything that waits, and Entreat mentions whoever is awaited again. Each thing can be nudged once an hour.",
                    "`/character away` marks your character as away. Nothing then waits for you or mentions you, and Entreat answers for the character with no Karma. Your next action brings the character back.",
                ],
            ),
            Self::Resources => (
                "Resources buys things, and Popularity gets help. Karma cannot help either roll.",
                vec![
                    "`/feat ability:resources price:Good` tries a purchase. A price three or more ranks under your Resources needs no roll. One or two ranks under needs green, and an equal rank needs yellow. A higher price is out of reach.†",
                    "`/feat ability:popularity attitude:friendly` asks for help. A friendly listener needs green, a neutral listener yellow and an unfriendly listener red. Negative Popularity works by fear, and always needs yellow.",
                    "† rests on one fan transcription of the books.",
                ],
            ),
            Self::Stunts => (
                "A stunt is a new trick with a power or a spell.",
                vec![
                    "`/stunt power:Flight name:Whirlwind` costs 100 of your own Karma, and rolls on the power's rank. A spell's stunt costs 10 Karma, or 50 if the spell calls on a being.†",
                    "The first try needs red, the next three need yellow, and the next six need green. Failures count too. After ten tries the stunt is learnt, and needs no Karma and no roll.",
                    "With `like:`, a stunt that succeeds does what that catalogue entry does. Later tries do the same.",
                    "† rests on one fan transcription of the books.",
                ],
            ),
            Self::Range => (
                "On ground, each attack reaches so many areas.",
                vec![
                    "A blow or a touch reaches the same area. A gun reaches its listed number of areas. A throw reaches 1 area at Typical Strength, and 1 more for each rank above.",
                    "Most powers and spells reach 2 areas at Typical, 4 at Good, 6 at Excellent, and so on. Sight reaches any distance.",
                    "A gun or a throw is at −1 CS for each area after the first. A roll to hit into cover from outside is at −2 CS. A slam throws its target away from the attacker.",
                ],
            ),
            Self::Foes => (
                "Foes act plays each foe by one tactic, and a forecast plays both sides by the same tactic.",
                vec![
                    "A foe that is held or bound tries to escape, and a foe that can shake off an effect tries that. Otherwise the foe takes the attack that should do most, on the hero who has been attacked least. With nobody in reach, the foe moves toward the nearest hero.",
                    "A foe never catches a friend in an area, attacks the fallen, or enters a harmful zone that it can see. It charges only if no weapon or spell is in reach, and never with Feeble Strength.",
                    "A foe knows a hero's Health and protection, but assumes that every ability is Good. A foe spends no Karma, and does not grapple, heal, summon or protect itself. It casts nothing that could need the GM's decision.",
                    "A forecast plays the fight 2,000 times, or for two seconds. The fight is easy if the heroes lose up to 5%, fair up to 25%, hard up to 60%, and otherwise deadly. A fight of 50 rounds is a draw, which counts as half a loss. In a loss, every hero counts as fallen, and the dying count as dead.",
                ],
            ),
            Self::Commands => {
                ("Every command. Name one as the topic for its options and an example.", vec![])
            }
            Self::Import => (
                "Attach or paste a sheet as you already keep it.",
                vec![
                    "`/character import` reads stat blocks, tables, a spreadsheet's CSV, the JSON of Foundry and of generators, and `/character export`. A sheet needs a name and a Psyche. These lines would do:",
                    "`Name: Selene`\n`Psyche: Incredible (40)`\n`Personal:`\n`Flight: Ex`\n`Dimensional:`\n`Crimson Bands of Cyttorak: Am (47)`\n`Powers: Claws (Gd)`\n`Contacts: Cyttorak`",
                    "The reply lists whatever it could not read or had to assume. With `npc:true`, a table of many characters comes in whole. Importing the same name again updates the character, and keeps whatever play has changed and the file has not.",
                ],
            ),
            Self::Feats => (
                "A FEAT is a d100, read on a rank: white, green, yellow or red.",
                vec![
                    "It succeeds on the needed colour or better, and red is best. `/table` shows the rolls. Type a rank as `Amazing`, `Am`, `47` or `Am (47)`.",
                    "Against an Intensity it needs green if that is below your rank, yellow if equal and red if above.",
                    either(
                        rules.automatic_feats,
                        "In this game, an Intensity three or more ranks lower is beaten with no roll, and one two or more higher cannot be.",
                        "In this game it is always rolled, however far apart the ranks are.",
                    ),
                ],
            ),
            Self::Karma => (
                "Karma is declared before the roll, and added to it.",
                vec![
                    "`karma:30` is the most that you will spend. If that can reach the needed colour, you spend what it takes, and at least 10. If it cannot, you lose 10. With under 10 left, the least is all of it.",
                    either(
                        !advanced || rules.karma_on_popularity,
                        "In this game Karma can be spent on any roll of the caster's.",
                        "In this game Karma cannot be spent on a dimensional spell, because that roll is a Popularity FEAT.",
                    ),
                    "`/karma pool join:true` joins the party's pool, and `give:` adds to it. A member can declare their own Karma plus the pool's, and spends their own first. The pool never pays for an advance or a stunt. `leave:true` takes out an equal share, rounded down. The pool rests on one fan transcription of the books.",
                ],
            ),
            Self::Shifts => (
                "Conditions move a spell's rank by columns (CS).",
                vec![
                    "+3 a willing target, unless the spell is personal\n+2 a ceremony, which takes the rank number in rounds\n+2 a spell from a tome\n+1 home turf\n−1 astral form\n−1 a target from another dimension\n−2 a huge target\nand any `shift` that the GM calls",
                    "A column shift moves a rank one step on the table: Good with +1 CS is Excellent. Shifts are added up, and the rank moves once. At Shift 0 the spell cannot be cast.",
                    either(
                        rules.shifts_move_psyche,
                        "In this game they move the caster's Psyche FEAT too.",
                        "In this game they leave the caster's Psyche FEAT alone.",
                    ),
                    either(
                        rules.needs_hands,
                        "A bound or gagged mage can cast only personal spells.",
                        "In this game a bound or gagged mage can still cast.",
                    ),
                ],
            ),
            Self::Personal => (
                "Personal spells draw on the mage's own strength.",
                vec![
                    either(
                        advanced,
                        "The caster makes a green Psyche FEAT, or a red one on a restrained target. Each attempt costs 1 Health, and each sustained spell 1 more a turn. At 0 the mage falls, and they all end.",
                        "If the spell calls for a roll, the caster makes a green FEAT on its rank. It costs nothing, even when sustained.",
                    ),
                    "They take no ceremony and reach no unwilling target. `/spell end` ends a sustained one.",
                ],
            ),
            Self::Universal => (
                "Universal spells draw on the world around the mage.",
                vec![either(
                    advanced,
                    "The caster does not roll. If the spell can be resisted, each unwilling target makes a Psyche FEAT against the caster's Psyche. If any succeeds, backlash lowers the caster's Psyche one rank for d10 turns. Lowered below Good, the mage cannot cast.",
                    "If the spell calls for a roll, the caster makes a green FEAT on its rank. If it can be resisted, a target avoids it with a green Psyche FEAT. There is no backlash.",
                )],
            ),
            Self::Dimensional => (
                "Dimensional spells borrow a being's power.",
                vec![
                    either(
                        advanced,
                        "The caster rolls on Psyche.\nFriendly: green. A failure goes off three ranks lower.\nNeutral or unlisted: yellow. A failure goes unanswered.\nUnfriendly: red. On a failure the GM says whether it is Neutral or Hostile this once.\nHostile: no roll, only retribution.",
                        "The caster makes a green FEAT on the spell's rank. The being's disposition does not count.",
                    ),
                    "`/contact` shows how each being stands, and how often you have called it.",
                ],
            ),
            Self::Groups => (
                "A group spell gives one of its sub-spells each day.",
                vec![
                    "`/pick` chooses it, and it holds until the game's day changes. Only the GM can change a pick.",
                    "The caster makes a yellow FEAT on the group's rank. Failure costs nothing, and no target resists.",
                ],
            ),
            Self::Entreaties => (
                "An entreaty asks a being for any effect.",
                vec![
                    "It is a FEAT on your best entreaty spell for that being, or else on Psyche. It needs green for an effect associated with the being or a duplicate of a known spell, yellow for an unusual one or one of today's picks, and red for a contrary one. The GM rules on any that the bot does not know.",
                    "A Neutral or Unfriendly being makes that one colour harder, and a Hostile one two. With no `/contact` set, a being on your school's side is Friendly, one on the other side Hostile, and the rest Neutral.",
                    either(
                        advanced,
                        "A being that `/contact` has made Hostile answers a failure with retribution.",
                        "A failure does nothing.",
                    ),
                ],
            ),
            Self::Targets => (
                "Who rolls for a target depends on its sheet.",
                vec![
                    "An NPC rolls at once. A player's character waits for Resist, Resist with Karma or Accept. Any other name rolls on `target-psyche`, or waits for the GM to pick one.",
                    "Name up to ten, with commas. A waiting decision holds nothing else up.",
                ],
            ),
            Self::Fights => (
                "A fight is one card, and is played by its buttons.",
                vec![
                    "The GM types `/fight start foes:4 Thugs, Vex`. `/bestiary` lists the stock foes, and `/fight forecast` says how hard a fight would be. `/start` has a sample.",
                    "Press Act, choose what and whom, and press Go. On the card, ▸ has yet to act, ✓ has acted and ✗ cannot. Acting out of turn is marked, and not refused.",
                    "The GM presses Foes act, Next round and End fight. `/fight show` posts the card again.",
                ],
            ),
            Self::Ground => (
                "A fight's ground is a row of areas, such as Street, Steps and Nave.",
                vec![
                    "Press Move on the Act panel, or type `/move to:Steps`. Half of your speed is free, and the rest takes your action. A punch closes in by itself, and a flier can go `aloft`.",
                    "Speed is 1 area at Feeble Endurance, 2 up to Excellent, and 3 above. Flying and leaping raise it. A charge runs at up to full speed. Going aloft costs one area, and puts a flier one area further from everyone on foot. Nobody can move while held, or while holding someone.",
                    "A spell on an area takes everyone there, and `at:` aims the spell. A zone, such as a wall of fire, stays in its area and acts on whoever is there or passes through. A zone that does damage does so again each round.",
                    "The GM adds `ground:` to `/fight start`, or types `/fight ground`. `/fight place` puts anyone anywhere.",
                ],
            ),
            Self::Attacks => (
                "An attack is one roll, read on the Battle Effects Table.",
                vec![
                    "`/attack target:Thug` punches, and `with:` names a weapon or another kind of attack. `/power add name:Claws rank:Good` keeps a weapon, armour or a talent. `/odds with:Claws` gives the chances.",
                    "A slam, a stun or a kill that gets through brings an Endurance check, for which a player presses Endure.",
                    "Several targets are −4 CS. `attacks:2` tries for two attacks in a round, and `pull:green` holds back.",
                ],
            ),
            Self::Defences => (
                "A defence is declared before the attack, and lasts for the round.",
                vec![
                    "`/defend how:dodge` shifts shots, throws and charges, and costs −2 CS on your own FEATs, but not your action.",
                    "`evade` avoids blows at close quarters, `block` makes Strength into armour, `escape` breaks a hold or a binding spell, and `catch` catches. Each is your action.",
                ],
            ),
            Self::Effects => (
                "An effect can shift a character's FEATs, protect them or stop them.",
                vec![
                    match rules.spell_effects {
                        SpellEffects::Fights => {
                            "In a fight a spell takes effect by itself. Outside one, armour and shields do, and the rest wait for Take effect."
                        }
                        SpellEffects::Always => {
                            "In this game a spell always takes effect by itself."
                        }
                        SpellEffects::Never => "In this game a spell waits for Take effect.",
                    },
                    "`/effect list` shows what is on whom, and the clock ends each in time. `/effect end` ends one sooner, and a GM's `/effect add` records any other. `/spell show` and `/power show` say what anything does. To change that, press Change what it does, or add `like:` to `/spell edit` or `/power edit`.",
                ],
            ),
            Self::Dying => (
                "A failed kill check leaves a character dying.",
                vec![
                    "They lose a rank of Endurance at once and at each Next round, and die below Shift 0. Hold on pays 50 Karma to skip one loss. Aid, any healing and the end of the fight each stop it.",
                    "Lost ranks give −2 CS, and one returns for each week of rest. For someone who is only unconscious, the GM has Come round.",
                ],
            ),
            Self::Damage => (
                "Damage is a weapon's or a spell's rank number, or Strength for a bare fist.",
                vec![
                    "A shield stops a blow whole, and shatters if the damage is above its number. Otherwise the best protection comes off it: armour is 20 less against energy, and a force field 10 less against the rest.",
                    "Outside a fight, Take effect rolls a spell's attack and applies it.  `/adjust health:-10` records any other wound.",
                ],
            ),
            Self::Initiative => (
                "Each round, each side rolls a d10 and adds its best Intuition's modifier.",
                vec![
                    "The higher side goes first, and the heroes win a tie. 10 is the best roll.",
                    either(
                        advanced,
                        "A dimensional spell, a group spell or an entreaty counts its caster's die as 10.",
                        "A dimensional spell, a group spell or an entreaty is due at the end of the round, and a wound can put any spell off.",
                    ),
                ],
            ),
            Self::Hanging => (
                "An Amber spell is slow, so sorcerers hang it ahead of need.",
                vec![
                    "`/cast hang:true` pays for it and takes its time now, unseen by the table. `/drain` lists what is hung, with Release. With `/game set needs-rack:true`, each hung spell after the first needs a slot in a rack. With `/game set hung-days:7`, a hung spell is lost after 7 days.",
                    "The next cast of that spell releases it at once and for nothing, at the place and the target of the release. `fill:` gives its named lynchpins, or else a form asks.",
                ],
            ),
            Self::Openings => (
                "A teleport is an opening that is cast with a destination.",
                vec![
                    "`/spell craft name:Jump from:Teleport` makes one, `/cast spell:Jump to:Keep` casts it, and Go through moves the travellers. It goes by the more real of its two ends.",
                    "It carries its targets, or else the caster, and their nature counts against it. Crafted with no nature, it counts as magical.",
                    "A gate is an opening that lasts, cast with `to:` and no target. Anyone in that place can press Go through on `/act`. If a place reduced the opening, only the GM can say where it leads.",
                ],
            ),
            Self::Wards => (
                "A ward stops damage up to its own level, and a contest is the GM's to settle.",
                vec![
                    "An active `protection` of at least a spell's `damage` stops that damage. With no target, a ward is on its caster.",
                    "A ward with an area lies on the place. That ward covers its caster, and whoever the GM chooses under Who is inside, until they leave. A ward crafted with `alarm:true` tells its maker when damage meets it, but not who attacked.",
                    "A `contest` spell takes hold of a target only when the GM presses Overcomes. Overcomes and stops also keeps the target from acting while the spell lasts. Peek shows the GM both Finesses, and both levels of a ward.",
                ],
            ),
            Self::Active => (
                "A spell that works stays active for as long as it was crafted to last.",
                vec![
                    "A spell lasts an hour, 7 days, 365 days, or for ever. A permanent spell needs a `supply`: an energy microspell, positive mana in the place, or a generator. Without a supply, the spell lasts a century.",
                    "Each step that a target's nature is above an intrusive spell's takes a step off the duration. The GM's Intrusive judges a spell with no nature as a spell for magical targets.",
                    "A spell lies on its targets. With no target, a ward lies on its caster and any other spell lies on the place. `/spell end` ends your own spell, and a GM's `/effect end` ends any spell.",
                    "`/cast sustain:true` keeps a momentary spell active while you concentrate. You lose that spell when you cast or hang another, rest, are stopped or are wounded. Releasing a hung spell does not break your concentration.",
                ],
            ),
            Self::Reach => (
                "Only a spell of arcane range reaches another place.",
                vec![
                    "Any other cast on a character who is elsewhere is paid for, and waits for the GM. Out of reach leaves that character out, and It reaches lets the spell through.",
                    "Within a place, the GM judges distance. Peek gives the spell's range in metres. A name with no sheet is always in reach.",
                ],
            ),
            Self::World => (
                "Spells can dispel, heal, change a place's mana or make a rack.",
                vec![
                    "A dispel ends the spell that `ends:` names, or else the newest spell there that is not your own. The GM sees both costs, and presses Dispels or Holds.",
                    "A healing spell takes one step off each target's wound. With no target, it heals the caster.",
                    "`manipulation 8, energy` with `mana:5` gives the place that mana while the spell lasts. The GM must approve the cast, and the newest such spell counts.",
                    "`manipulation 4` with `rack:4` gives you 4 slots for hung spells while the spell lasts. Under `locked-sheets`, the GM must approve the cast.",
                ],
            ),
            Self::Wounds => (
                "The GM chooses each wound, and Entreat counts exhaustion.",
                vec![
                    "The wounds are unhurt, scratched, wounded, grave and down. A character who is down cannot act. Entreat suggests one step worse, plus a step for each level by which the damage passed the ward, or passed level 0. Each 24 hours of rest since the last wound heals a step.",
                    "A sorcerer's `endurance` is human, chaos, amber or ranked. Those bear 1, 4, 24 and 72 hours of exertion, and strain counts double. At half of that a sorcerer is tired, and at all of it exhausted.",
                    "An exhausted sorcerer's cast waits for the GM. After They collapse, the sorcerer cannot act until rest has brought them back to tired. Each minute of rest takes off a minute of strain, or else of fatigue.",
                ],
            ),
            Self::Flow => (
                "Time can run faster or slower in a Shadow.",
                vec![
                    "With `/place set name:Avalon flow:3`, three minutes pass in Avalon for each minute of the game's clock. Rest, providers, pools, active spells and hung spells all follow the local time. Travel keeps the time that is left on each.",
                    "Let it pass moves the game's clock by the casting time divided by the flow, rounded up to a minute. The spell begins then.",
                    "A Marvel hero ignores `flow`. In a place with `day-hours:6`, the hero's day ends every 6 hours after arriving, and the day's picks open again.",
                ],
            ),
            Self::Rivals => (
                "Rivals learn only what their characters could know.",
                vec![
                    "A secret cast shows nothing to the table. The GM finds it on `/gm`, and can Reveal it. The victim of a secret wound is not told the cause.",
                    "Only the caster and the GM see a cast's price and lynchpins. Only the GM sees a target's nature, and how long a spell lasts on someone else's character. A player cannot undo a cast on someone else's character.",
                    "A casting time would give away Expertise, so Let it pass does not say how much time passed. After a secret cast or a hanging, the clock moves by whole half hours.",
                    "A GM's `/effect add secret:true` records a curse that only the GMs see.",
                ],
            ),
            Self::Clock => (
                "Only the GM moves the clock. A turn is six seconds.",
                vec![
                    either(
                        advanced,
                        "As turns pass, sustained spells drain Health and backlash runs out.",
                        "Sustained spells last until they are ended.",
                    ),
                    "With `rest:true` sustained spells end, each full hour heals the Endurance number, and a sorcerer sheds strain and then fatigue. `/time day` rests until the next day, when picks open again.",
                ],
            ),
            Self::Secrets => (
                "The table sees only what it should.",
                vec![
                    "`secret:true` shows a roll to you alone. In Marvel everyone else sees a stub, which the GMs can Peek behind or Reveal. In Amber they see nothing.",
                    "An NPC's rolls are public. Its Health, Karma, spells and contacts are not, nor is its name until it acts or is a target.",
                ],
            ),
            Self::Undoing => (
                "Any change can be taken back.",
                vec![
                    "`/undo` takes back the latest, and `/undo entry:12` one from `/log`. Players can undo their own changes if no die was rolled; the GM can undo any.",
                    "If a later entry builds on it, the refusal names that entry. Undo that one first.",
                ],
            ),
            Self::Amber => (
                "Amber sorcery has no dice: a spell is crafted, priced and paid for.",
                vec![
                    "`/act` makes a sorcerer, and then has Craft, Cast, Release and Go. Only you and the GM see what a spell costs.",
                    "A spell that lasts stays active until the clock ends it. `/status` lists your spells, and `/spell end` ends a spell. `/gm` shows the GM whatever waits for a ruling.",
                ],
            ),
            Self::Crafting => (
                "A spell costs 2 for each microspell, plus its levels and modifiers.",
                vec![
                    "A spell joins up to (finesse + expertise) / 3 microspells, rounded up. Damage, protection and telekinesis have the levels −2, −1, 0, 1, 2, 4 and 8. Manipulation starts at 0, and opening at 1. Utility, energy, dispel and healing have no level. Level 8 needs (Power Type) Magic.",
                    "Range adds −1 for touch, 0 for near, +1 for far, +2 for sight and +4 for arcane. Duration adds the same for momentary, hour, week, year and permanent. An intrusive spell's `nature` adds the same for ordinary, magical, powerful, real and true-power. Area adds 0 for one, +1 for several, +2 for horde, +4 for army and +8 for shadow.",
                    "A cost up to brute + expertise is safe. Each point beyond is 15 minutes of strain. A cost that is also above brute + 2 × expertise + karma / 3 is a fumble, unless the GM overrules it. The GM can also make a fumble of any strained cast, behind Peek.",
                    "A microspell takes 30 minutes to cast, and each point of Expertise saves a minute. At most 5 points count, or 10 with basic Power Words, 15 with advanced and all with exalted. A `careful` spell takes as long as one more microspell. A lynchpin is a detail that is left blank until the release, and each adds a sixth to the time.",
                    "`from:` starts from your own spell, from a spell that the GM offers with `/spell share`, or from a template. To edit a spell, start from it and keep its name. `/spell show` gives any recipe.",
                ],
            ),
            Self::Mana => (
                "Ambient mana comes off a spell's cost, and anti-magic adds to it.",
                vec![
                    "The rest comes from your generators, then the place's pool (unless `tap:false`), then your providers in the order that they were added. What is left costs you 5 minutes of fatigue a point. `/item add` gives you a generator or a provider.",
                    "Every ten minutes, pools and providers regain the place's mana. An item that is both also regains what it generates.",
                ],
            ),
            Self::Places => (
                "The more real a place, the weaker magic is there.",
                vec![
                    "Potency moves −2 levels in Amber, −1 in a Shadow of the Realm, +1 in a Chaos Shadow and +2 in the Heart of Chaos. A spell `designed-for` a kind of place pays to make up for it: `opening 4` designed for Amber pays for level 16.",
                    "The GM can bend range, duration or area in place of potency, and a `careful` spell always bends. Shadow Sorcery ignores places, but cannot make an opening or a manipulation. Only a GM can grant Shadow Sorcery.",
                    "A player knows of a `hidden` place only once a character of theirs has been in it. The table is told only that someone has left. Log lines from before the place was hidden stay as they are.",
                    "`/place go` moves you. With the house rule `free-travel:false`, the GM must approve first. A character who is stopped, or confined with `/place hold`, is moved only by the GM.",
                ],
            ),
        }
    }
}
