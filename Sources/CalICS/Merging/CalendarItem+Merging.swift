import CalDates
import CalEvents
import CalSupport

extension CalendarItem {
    /// Takes in versions that were read after those it has, and says what became of them.
    mutating func merge(_ incoming: [EventVersion]) -> ImportReport {
        var report = ImportReport()
        guard !incoming.isEmpty else { return report }
        if incoming.count == 1, incoming[0].role == .statement, events.isEmpty, ledger.isEmpty {
            events = [incoming[0].event]
            report.added = 1
            return report
        }
        let all = versions + incoming
        let firstIncoming = all.count - incoming.count
        let keys = InstanceKeys(all)
        let slots = all.map { Slot(instance: keys[$0.event], role: $0.role, respondent: $0.respondent?.addressKey) }
        let contest = Contest(slots: slots, firstIncoming: firstIncoming, entrants: all.map(\.entrant))

        let before = Dictionary(events.map { (keys[$0], $0.source) }) { first, _ in first }
        let kept = contest.winners.map { all[$0] }
        events = Messages.settle(kept, keys: keys)
        ledger = kept.allSatisfy { $0.role == .statement } ? [] : kept
        let after = Dictionary(events.map { (keys[$0], $0.source) }) { first, _ in first }

        var known = Set(before.keys)
        for index in firstIncoming..<all.count {
            let instance = slots[index].instance
            let hasEffect = after[instance].map { before[instance]?.isIdentical(to: $0) != true } ?? false
            let answersKnownEvent = all[index].role == .reply && known.contains(InstanceKeys.main)
            switch contest.outcome(of: index) {
            case .unchanged: report.unchanged += 1
            case .won where hasEffect && known.insert(instance).inserted && !answersKnownEvent: report.added += 1
            case .won where hasEffect: report.updated += 1
            case .won, .lost: report.stale += 1
            }
        }
        return report
    }

    mutating func merge(_ incoming: [OtherComponent]) -> ImportReport {
        var report = ImportReport()
        guard !incoming.isEmpty else { return report }
        let all = others + incoming
        let entrants = all.map {
            Entrant(revision: Revision(sequence: $0.sequence, time: Instant(seconds: $0.changed)), source: $0.source)
        }
        let contest = Contest(slots: all.map(\.slot), firstIncoming: others.count, entrants: entrants)
        let known = Set(others.map(\.slot))
        for index in others.count..<all.count {
            switch contest.outcome(of: index) {
            case .unchanged: report.unchanged += 1
            case .won where known.contains(all[index].slot): report.updated += 1
            case .won: report.added += 1
            case .lost: report.stale += 1
            }
        }
        others = contest.winners.map { all[$0] }.sorted { $0.slot < $1.slot }
        return report
    }

    /// What would change if the item became `replacement`, whichever is newer.
    func changes(toBecome replacement: CalendarItem) -> ImportReport {
        let keys = InstanceKeys(versions + replacement.versions)
        func sources(of item: CalendarItem) -> [String: SourceText] {
            Dictionary(
                item.events.map { (String(keys[$0].instant.seconds), $0.source) }
                    + item.others.map { ($0.slot, $0.source) }
            ) {
                first, _ in first
            }
        }
        var (old, report) = (sources(of: self), ImportReport())
        for (slot, source) in sources(of: replacement) {
            switch old.removeValue(forKey: slot)?.isEquivalent(to: source) {
            case nil: report.added += 1
            case true?: report.unchanged += 1
            case false?: report.updated += 1
            }
        }
        report.removed = old.count
        return report
    }
}

/// Names the instance that an event stands for, by the clock of the series' newest main event.
struct InstanceKeys {
    static let main: InstanceKey = .lowest

    private let seriesStart: EventTime?

    init(_ versions: [EventVersion]) {
        let mains = versions.filter { $0.event.recurrenceID == nil && $0.hasOwnStart }
        let statements = mains.filter { $0.role == .statement }
        seriesStart =
            (statements.isEmpty ? mains : statements).reversed().max { $0.event.revision < $1.event.revision }?.event
            .start
    }

    subscript(event: Event) -> InstanceKey {
        // What is stored must not depend on who imports it, so floating times are compared as if in UTC.
        event.recurrenceID.map {
            EventSeries.key(of: $0.time, in: seriesStart, overrideStart: event.start, viewer: .utc)
        } ?? Self.main
    }
}

/// What versions must share to compete. Each attendee's reply, and a cancellation, have places of their own.
private struct Slot: Hashable {
    let instance: InstanceKey
    let role: EventVersion.Role
    let respondent: String?
}

extension EventVersion {
    fileprivate var entrant: Entrant { Entrant(revision: event.revision, source: event.source) }
}
