import CalDates
import CalSupport
import Foundation

/// A series while it is being edited. It remembers how each event was, so that only changed ones are marked as such.
struct MutableSeries {
    struct Override {
        var event: Event
        /// As it was before the edit, or `nil` if the edit made it.
        var original: Event?
        /// Whether it had an instance to replace.
        var hadInstance = true
        /// Whether it is in force, and not a stale override from an older version of the series.
        var isCurrent = true
    }

    let viewer: Zone
    var id: String
    var calendar: String
    var main: Event?
    var overrides: [Override] = []
    let original: EventSeries
    /// Whether a new rule may drop occurrences that were edited singly, and bring back deleted ones.
    let mayLoseExceptions: Bool
    /// Only the organizer raises `SEQUENCE`.
    let isInvitation: Bool
    /// The main event's `SEQUENCE` has to pass this, because the edit took out an override that had it.
    var maxRemovedSequence = 0

    init(_ series: EventSeries, viewer: Zone, mayLoseExceptions: Bool = false) {
        self.viewer = viewer
        self.mayLoseExceptions = mayLoseExceptions
        id = series.id
        calendar = series.calendar
        main = series.main
        original = series
        isInvitation = series.isInvitation

        let instances = instances
        for event in series.overrides {
            let hasInstance = instances?.contains(key: key(of: event)) ?? false
            let isCurrent = hasInstance || !event.isOlder(than: main)
            overrides.append(Override(event: event, original: event, hadInstance: hasInstance, isCurrent: isCurrent))
        }
    }

    /// The instances of the main event as it stands.
    var instances: InstanceSet? { main.map { InstanceSet($0, viewer: viewer) } }

    func key(of override: Event) -> InstanceKey {
        EventSeries.key(of: override.originalStart, in: main?.start, overrideStart: override.start, viewer: viewer)
    }

    func key(of occurrence: Occurrence) -> InstanceKey {
        EventSeries.key(
            of: occurrence.originalStart, in: main?.start, overrideStart: occurrence.event.start, viewer: viewer)
    }

    /// Prepares the rules for a change, which must not pass on what other readers would refuse or misread.
    mutating func makeRulesPortable() {
        guard var event = main else { return }
        if case .floating = event.start {
            for (index, rule) in event.rules.enumerated() {
                guard let until = rule.until, until.zone != nil else { continue }
                event.rules[index].until = event.start.conforming(until, viewer: viewer)
            }
        }
        main = event.withPortableRules(viewer: viewer)
    }

    /// Makes a changed main event outrank these overrides, so that importing their old file does not revive them.
    mutating func outrank(_ removed: [Override]) {
        maxRemovedSequence = removed.map(\.event.sequence).reduce(maxRemovedSequence, max)
    }

    /// The series with each changed event marked as such.
    func finished(at now: Date) -> EventSeries {
        let main = finishedMain(at: now)
        let instances = instances

        var events: [Event] = []
        for override in overrides {
            var event = override.event
            // The main event's new SEQUENCE would make an override with no instance look stale.
            let wouldBeHidden = event.isOlder(than: main) && instances?.contains(key: key(of: event)) == false
            if override.isCurrent, event != override.original || wouldBeHidden {
                let implied = { event.recurrenceID.flatMap { main?.override(ofInstanceAt: $0.time, viewer: viewer) } }
                let isPersonal = !wouldBeHidden && event.showsGuestsTheSame(as: override.original ?? implied())
                if !isInvitation, !isPersonal {
                    event.sequence = max(event.sequence + 1, main?.sequence ?? 0)
                } else if wouldBeHidden {
                    event.sequence = main?.sequence ?? 0
                }
                event.touch(at: now)
            }
            events.append(event)
        }

        events.sort { key(of: $0) < key(of: $1) }
        return EventSeries(id: id, calendar: calendar, main: main, overrides: events)
    }

    private func finishedMain(at now: Date) -> Event? {
        // Only a newer main event shows others that an override is gone.
        let keys = Set(overrides.map { key(of: $0.event) })
        let hasLostOverride = original.overrides.contains { !keys.contains(key(of: $0)) }

        guard var changed = main, changed != original.main || hasLostOverride else { return main }
        changed.touch(at: now)
        guard !isInvitation, hasLostOverride || !changed.showsGuestsTheSame(as: original.main) else { return changed }

        // Above every override, so that one that was deleted stays so if its old file is imported again.
        let maxSequence = max(original.main?.sequence ?? 0, maxRemovedSequence)
        changed.sequence = overrides.map(\.event.sequence).reduce(maxSequence, max) + 1
        return changed
    }
}

extension Event {
    fileprivate func isOlder(than main: Event?) -> Bool {
        guard let main else { return false }
        return sequence < main.sequence
    }
}

// MARK: Looking up occurrences

extension MutableSeries {
    /// `occurrence` as the series has it before the edit, or `nil` if it stands for the whole series.
    ///
    /// - Throws: ``EventError`` if it is of another series, or has been changed or deleted since it was looked up.
    func current(_ occurrence: Occurrence?, scope: EditScope) throws(EventError) -> Occurrence? {
        guard let occurrence else { return nil }

        let named = "\(occurrence.summary.quoted) on \(occurrence.days.lowerBound)"
        guard occurrence.seriesID == original.id, occurrence.event.uid == original.uid else {
            throw EventError(
                .noSuchOccurrence, "\(named) is of another series than \(original.summary.quoted); pass one of its own")
        }
        if let current = lookUp(occurrence), current.event.showsSame(as: occurrence.event, to: viewer) {
            return current
        }

        // The nominal occurrence stands for a whole series, also if it is cancelled or excluded.
        guard scope == .all || !original.repeats, occurrence == original.nominalOccurrence(in: viewer) else {
            throw EventError(
                .noSuchOccurrence, "\(named) has been changed or deleted; look it up again in the series as it is")
        }
        return nil
    }

    func indexOfOverride(of occurrence: Occurrence) -> Int? {
        let wanted = key(of: occurrence)
        let matches = overrides.indices.filter { key(of: overrides[$0].event) == wanted }
        return matches.reversed().max { overrides[$0].event.revision < overrides[$1].event.revision }
    }

    /// The last THISANDFUTURE override before `end`.
    func changeInForce(before end: InstanceKey) -> Event? {
        let changes = overrides.filter { $0.isCurrent && $0.event.includesFuture && key(of: $0.event) < end }
        return changes.map(\.event).max { key(of: $0) < key(of: $1) }
    }

    /// What the series shows for the instance of `occurrence`.
    private func lookUp(_ occurrence: Occurrence) -> Occurrence? {
        guard main?.status != .cancelled else { return nil }
        if let index = indexOfOverride(of: occurrence) {
            let override = overrides[index]
            guard override.isCurrent, override.event.status != .cancelled else { return nil }
            return Occurrence(of: override.event, in: original, viewer: viewer)
        }

        let key = key(of: occurrence)
        guard let main, let instance = instances?.first(in: key..<key.next) else { return nil }
        guard occurrence.originalStart.isAllDay == main.isAllDay else { return nil }

        var event = main
        var start = occurrence.originalStart
        var length = instance.length ?? main.length(for: viewer)
        if let change = changeInForce(before: key) {
            event = change
            start = FutureShift(by: change, seriesStart: main.start, viewer: viewer).start(ofInstanceAt: instance.time)
            length = change.length(for: viewer)
        }

        guard event.status != .cancelled else { return nil }
        return Occurrence(
            Occurrence.Subject(event, in: original), start: start, length: length,
            originalStart: occurrence.originalStart, viewer: viewer)
    }
}

extension Event {
    /// Whether an occurrence of one looks like the same occurrence of the other. What became of other occurrences
    /// does not matter, so that several of one listing can be edited in turn.
    fileprivate func showsSame(as other: Event, to viewer: Zone) -> Bool {
        guard (recurrenceID == nil) == (other.recurrenceID == nil) else { return false }

        let hasSameStart = recurrenceID == nil || start == other.start
        let hasSameText = summary == other.summary && location == other.location && notes == other.notes
        return hasSameStart && hasSameText && length(for: viewer) == other.length(for: viewer)
    }
}
