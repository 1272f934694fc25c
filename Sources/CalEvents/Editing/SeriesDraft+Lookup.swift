import CalDates
import CalSupport

extension SeriesDraft {
    /// `occurrence` as `series`, which this draft was made from, has it.
    ///
    /// - Throws: ``EventError`` if it is of another series, or has been changed or deleted since it was looked up.
    func current(_ occurrence: Occurrence, in series: EventSeries) throws(EventError) -> Occurrence {
        let named = "\(occurrence.summary.quoted) on \(occurrence.days.lowerBound)"
        guard occurrence.seriesID == series.id, occurrence.event.uid == series.uid else {
            throw EventError(
                .noSuchOccurrence, "\(named) is of another series than \(series.summary.quoted); pass one of its own")
        }

        guard let current = lookUp(occurrence, in: series), current.event.showsSame(as: occurrence.event, to: viewer)
        else {
            throw EventError(
                .noSuchOccurrence, "\(named) has been changed or deleted; look it up again in the series as it is")
        }
        return current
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
    private func lookUp(_ occurrence: Occurrence, in series: EventSeries) -> Occurrence? {
        guard main?.status != .cancelled else { return nil }
        if let index = indexOfOverride(of: occurrence) {
            let override = overrides[index]
            guard override.isCurrent, override.event.status != .cancelled else { return nil }
            return Occurrence(of: override.event, in: series, viewer: viewer)
        }

        let key = key(of: occurrence)
        guard let main, let instance = instances?.first(in: key..<key.next) else { return nil }
        guard occurrence.originalStart.isAllDay == main.isAllDay else { return nil }

        var event = main
        var start = occurrence.originalStart
        var length = instance.length ?? main.length(for: viewer)
        if let change = changeInForce(before: key) {
            event = change
            start = main.start.carrying(change, viewer: viewer).start(ofInstanceAt: instance.time)
            length = change.length(for: viewer)
        }

        guard event.status != .cancelled else { return nil }
        return Occurrence(
            Occurrence.Subject(event, in: series), start: start, length: length,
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
