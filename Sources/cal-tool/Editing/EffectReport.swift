import CalKit
import CalSupport
import CalTerminal

/// What a change did, or would do, in words. The commands and `browse` both say this.
struct EffectReport {
    private static let maxOverlapsNamed = 3

    var effect: Effect
    private let changes: [Change]
    private let presentation: Presentation
    private let isDryRun: Bool

    init(_ effect: Effect, of changes: [Change], presentation: Presentation, isDryRun: Bool) {
        self.effect = effect
        self.changes = changes
        self.presentation = presentation
        self.isDryRun = isDryRun
    }

    /// The occurrence that the change was about, as it is now, or as it was if it is gone.
    var occurrence: Occurrence? { effect.events.last.flatMap { $0.newOccurrence ?? $0.oldOccurrence } }
    var toDo: ToDo? { effect.toDos.last.flatMap { $0.after ?? $0.before } }

    var sentences: [String] {
        var sentences = changes.first.flatMap(headline).map { [$0] } ?? []
        if case .removeCalendar = changes.first {
            return sentences
        }

        sentences += effect.events.flatMap(sentences(about:)) + effect.toDos.map(sentence(about:))
        let more = effect.itemCount - effect.events.count - effect.toDos.count
        if more > 0, changes != [.emptyTrash] {
            sentences.append("And \(more.grouped) more.")
        }
        return sentences
    }

    /// Each is a cause and a remedy, without a full stop.
    var warnings: [String] {
        let left = effect.leftBehind.prefix(Effect.maxItems).map { title in
            "\(title.quoted) was left as it is, since someone has changed it meanwhile; edit or delete it by hand"
        }
        return effect.warnings.flatMap(lines(of:)) + left
    }

    private func verb(_ done: String, _ infinitive: String) -> String {
        isDryRun ? "Would " + infinitive : done
    }

    /// The sentence for a change that is not about single items.
    private func headline(of change: Change) -> String? {
        switch change {
        case .undo: "\(verb("Undid", "undo")) \(effect.label)."
        case .redo: "\(verb("Redid", "redo")) \(effect.label)."
        case .emptyTrash:
            "\(verb("Erased", "erase")) \(effect.itemCount.counted("deleted item")), and the history of changes."
        case .createCalendar(let name): "\(verb("Created", "create")) \(name.quoted)."
        case .renameCalendar(let name, let newName): "\(verb("Renamed", "rename")) \(name.quoted) to \(newName.quoted)."
        case .setColor(let color, let name):
            "The colour of \(name.quoted) \(isDryRun ? "would be" : "is now") \(color?.description ?? "automatic")."
        case .removeCalendar(let name):
            "\(verb("Removed", "remove")) \(name.quoted) with \(effect.itemCount.counted("item"))."
        default: nil
        }
    }

    private func addition(of title: String, to calendar: String, as id: String) -> String {
        switch changes.first {
        case .addEvent, .addToDo:
            "\(verb("Added", "add")) \(title.quoted) to \(calendar.quoted)" + (isDryRun ? "" : " as \(id)")
        default: "\(verb("Brought", "bring")) \(title.quoted) back to \(calendar.quoted)"
        }
    }

    // MARK: Events

    private func sentences(about change: SeriesEffect) -> [String] {
        guard let before = change.before else {
            guard let series = change.after.first, let first = change.newOccurrence else { return [] }
            let added = addition(of: series.summary, to: series.calendar, as: series.id)
            return ["\(added): \(presentation.when(first))\(repeatsClause(of: first.event.rules))."]
        }
        guard let series = change.after.last else { return [deletion(change, from: before)] }
        let title = before.summary.quoted

        if series.calendar != before.calendar, series.events == before.events {
            return ["\(verb("Moved", "move")) \(title) from \(before.calendar.quoted) to \(series.calendar.quoted)."]
        }
        switch changes.last {
        case .delete:
            return [deletion(change, from: before)]
        case .answer(_, let answer, _):
            return ["\(verb("Answered", "answer")) \(reach(of: change))\(title): \(answer.rawValue)."]
        case .move where changes.count == 1:
            return ["\(title) is in \(before.calendar.quoted) already."]
        case .edit:
            return edit(change, of: before, giving: series)
        default:
            return ["\(verb("Changed", "change")) \(series.summary.quoted)\(presentation.differences(in: change))."]
        }
    }

    private func deletion(_ change: SeriesEffect, from series: EventSeries) -> String {
        let isSeveral = change.scope == .this && change.disappeared.count > 1
        let reach = isSeveral ? "\(change.disappeared.count.grouped) occurrences of " : reach(of: change)

        var sentence = "\(verb("Deleted", "delete")) \(reach)\(series.summary.quoted)"
        if let first = change.disappeared.first {
            sentence += ": " + presentation.when(first) + change.laterOnes(among: change.disappeared.count)
        }
        return sentence + "."
    }

    private func edit(_ change: SeriesEffect, of before: EventSeries, giving series: EventSeries) -> [String] {
        guard let old = change.oldOccurrence, let new = change.newOccurrence else { return [] }

        let hasMoved = (old.start, old.end, old.isAllDay) != (new.start, new.end, new.isAllDay)
        var times = hasMoved ? presentation.move(from: old, to: new) : presentation.when(new)

        let count = change.moved.count + change.changed.count
        if change.scope != .this, hasMoved || change.moved.isEmpty {
            let isFirst = change.scope == .following || change.moved.first?.from.start ?? old.start == old.start
            times += change.laterOnes(among: count, called: isFirst && hasMoved ? "later" : "other")
        }

        let rules = series.main?.rules ?? []
        if rules.map(\.withoutLimit) != before.main?.rules.map(\.withoutLimit) {
            times += repeatsClause(of: rules)
        }

        var sentences = ["\(verb("Changed", "change")) \(reach(of: change))\(new.summary.quoted): \(times)."]
        if !hasMoved, let first = change.moved.first {
            let moves = presentation.move(from: first.from, to: first.to) + change.laterOnes(among: change.moved.count)
            sentences.append("Moved: \(moves).")
        }
        for (word, occurrences) in [("Gone", change.disappeared), ("New", change.appeared)] {
            guard let first = occurrences.first else { continue }
            sentences.append("\(word): \(presentation.when(first))\(change.laterOnes(among: occurrences.count)).")
        }
        if change.after.count > 1, !isDryRun {
            sentences.append("They are now a series of their own, with the ID \(series.id).")
        }
        return sentences
    }

    /// How much of the series was meant, as it stands before the title in a sentence.
    private func reach(of change: SeriesEffect) -> String {
        guard change.before?.repeats == true else { return "" }

        switch change.scope {
        case .this: return "one occurrence of "
        case .following: return "this and the following occurrences of "
        case .all: return "every occurrence of "
        }
    }

    private func repeatsClause(of rules: [RecurrenceRule]) -> String {
        rules.map { "; repeats " + $0.phrase(in: presentation.zone) }.joined()
    }

    // MARK: To-dos

    private func sentence(about change: Effect.ToDoChange) -> String {
        guard let new = change.after else {
            return "\(verb("Deleted", "delete")) \((change.before?.summary ?? "").quoted)."
        }
        guard let old = change.before else {
            return addition(of: new.summary, to: new.calendar, as: new.id) + schedule(of: new) + "."
        }

        let title = new.summary.quoted
        if old.calendar != new.calendar {
            return "\(verb("Moved", "move")) \(title) from \(old.calendar.quoted) to \(new.calendar.quoted)."
        }
        switch (changes.last, old == new) {
        case (.completeToDo, true):
            return "\(title) is done already."
        case (.completeToDo, false):
            let next = new.isOpen ? presentation.when(new).map { "; it is next due " + $0 } : nil
            return "\(verb("Finished", "finish")) \(title)\(next ?? "")."
        case (.reopenToDo, true):
            return "\(title) is open already"
                + (new.repeats ? "; for an earlier date, undo or change when it is due." : ".")
        case (.reopenToDo, false):
            return "\(verb("Reopened", "reopen")) \(title)\(schedule(of: new))."
        case (.move, true):
            return "\(title) is in \(new.calendar.quoted) already."
        case (_, true):
            return "\(title) is like that already."
        case (_, false):
            return "\(verb("Changed", "change")) \(title)\(schedule(of: new, after: old))."
        }
    }

    /// ": due Friday 5 September 2014; repeats every week", or nothing.
    private func schedule(of toDo: ToDo, after old: ToDo? = nil) -> String {
        let before = old?.due == toDo.due ? nil : old.flatMap(presentation.when).map { $0 + " → " }
        guard let due = presentation.when(toDo) else { return before.map { ": due \($0)never" } ?? "" }
        return ": due " + (before ?? "") + due + repeatsClause(of: toDo.rules)
    }

    // MARK: Warnings

    private func lines(of warning: Effect.Warning) -> [String] {
        switch warning {
        case .doubtfulInput(let text):
            return [text]
        case .overlaps(let others):
            let named = others.prefix(Self.maxOverlapsNamed).map { other in
                "it overlaps \(other.summary.quoted) (\(other.seriesID)): \(presentation.when(other))"
            }
            let more = others.count - named.count
            return named
                + (more > 0 ? ["it overlaps \(more.counted("more occurrence")); see `cal-tool conflicts`"] : [])
        case .newCalendar(let name, let similar):
            return [Self.warning(ofNewCalendar: name, resembling: similar, isDryRun: isDryRun)]
        case .staysLocal(let calendar):
            return [Self.warning(ofLocalCalendar: calendar)]
        case .notifies(let addresses):
            return ["the next sync will notify \(addresses.listed())"]
        case .uninvited(let people):
            return ["no longer invited: \(people.map(\.email).listed()); give --attendee for everyone who is to stay"]
        case .attendeesNeedMessage(let ids, let isCancelled):
            let commands = ids.prefix(Effect.maxItems).map {
                "`cal-tool invite \($0)\(isCancelled ? " --cancel" : "") --send`"
            }
            return ["the attendees learn of this only from \(commands.listed())"]
        case .organizerNeedsReply(let id):
            return [
                "the organizer keeps the last reply that you sent; send another with `cal-tool reply \(id) ANSWER --send`"
            ]
        }
    }

    static func warning(ofNewCalendar name: String, resembling similar: String, isDryRun: Bool) -> String {
        let remedy = isDryRun ? "give that name" : "run `cal-tool undo` and give that name"
        return "\(name.quoted) is a new calendar; if you meant \(similar.quoted), \(remedy)"
    }

    static func warning(ofLocalCalendar name: String) -> String {
        "\(name.quoted) is not synced, so this stays on this machine"
    }
}

extension Presentation {
    func move(from old: Occurrence, to new: Occurrence) -> String {
        let day = locale.title(of: old.days.lowerBound) + ", "
        let isWithinDay = old.days == new.days && old.days.count == 1
        return "\(when(old)) → \(isWithinDay ? String(when(new).trimmingPrefix(day)) : when(new))"
    }

    /// What differs in a series, for the end of a sentence: ": Tuesday … → Thursday …; gone: Friday …".
    func differences(in change: SeriesEffect) -> String {
        var parts = change.moved.prefix(1).map {
            move(from: $0.from, to: $0.to) + change.laterOnes(among: change.moved.count)
        }
        for (word, occurrences) in [("gone: ", change.disappeared), ("new: ", change.appeared), ("", change.changed)] {
            parts += occurrences.prefix(1).map { word + when($0) + change.laterOnes(among: occurrences.count) }
        }
        return parts.isEmpty ? "" : ": " + parts.joined(separator: "; ")
    }
}

extension SeriesEffect {
    /// ", and 41 later occurrences", after the first of `count`. Of a series with no end only a part is counted.
    fileprivate func laterOnes(among count: Int, called word: String = "later") -> String {
        guard count > 1 else { return "" }

        let isCounted = isComplete || scope == .this
        return ", and " + (isCounted ? (count - 1).counted("\(word) occurrence") : "\(word) occurrences")
    }
}
