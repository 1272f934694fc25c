import CalDates
import CalEvents
import Foundation

extension EventSeries {
    /// With each event that was changed by hand stamped as newer than it is in `stored`, as an editor would stamp it.
    ///
    /// Unstamped, it would tie with its old version, and an old export would undo the change.
    package func stamped(over stored: EventSeries?, at now: Date) -> EventSeries {
        guard let stored else { return self }

        let slots = Slots(seriesStart: main?.start)
        func slot(of event: Event) -> Slot { slots[ComponentReading(.event(event))] }
        var earlier = Dictionary(stored.events.map { (slot(of: $0), $0) }) { first, _ in first }
        let stamp = Stamp(raisesSequence: !stored.isInvitation, latest: stored.latestChange, now: now)

        var series = self
        for (index, event) in overrides.enumerated() {
            // A new override starts as a copy of its main event.
            let old = earlier.removeValue(forKey: slot(of: event)) ?? stored.main
            if let old, event != old, !isLeftOver(event) {
                stamp.apply(to: &series.overrides[index], outranking: old.revision)
            }
        }

        // Only a newer main event shows others that an override is gone.
        let removed = earlier.values.filter { $0.recurrenceID != nil }
        if var main, let old = stored.main, main != old || !removed.isEmpty {
            stamp.apply(to: &main, outranking: removed.map(\.revision).reduce(old.revision, max))
            series.main = main

            // The main event's new SEQUENCE would make an override with no instance look stale.
            for (index, event) in series.overrides.enumerated() where series.isLeftOver(event) && !isLeftOver(event) {
                series.overrides[index].sequence = main.sequence
            }
        }
        return series
    }

    /// With one event added. An override joins the series; a main event takes its place.
    package func adding(_ event: Event) -> EventSeries {
        guard event.recurrenceID != nil else { return EventSeries(event, calendar: calendar) }

        let key = key(of: event, viewer: .utc)
        var series = self
        series.overrides.removeAll { self.key(of: $0, viewer: .utc) == key }
        series.overrides.append(event)
        return series
    }

    /// With no `SEQUENCE` below `sequence`.
    package func raisingSequences(to sequence: Int, at now: Date) -> EventSeries {
        mapEvents { event in
            guard event.sequence < sequence, !isLeftOver(event) else { return event }

            var event = event
            event.sequence = sequence
            event.touch(at: now)
            return event
        }
    }

    /// With an override for each of these instances that it has, which says what the series says of it.
    ///
    /// Guests keep an override that a later message lacks, so one that was taken away is sent in this form.
    func spellingOut(_ instances: [EventTime]) -> EventSeries {
        var keys = Set(overrides.map { key(of: $0, viewer: .utc) })
        var series = self
        series.overrides += instances.compactMap { main?.override(ofInstanceAt: $0, viewer: .utc) }.filter {
            keys.insert(key(of: $0, viewer: .utc)).inserted
        }
        return series
    }

    /// An override of an instance that a newer main event lacks is hidden, and a new stamp would bring it back.
    private func isLeftOver(_ override: Event) -> Bool {
        guard let main, let id = override.recurrenceID, override.sequence < main.sequence else { return false }
        return main.override(ofInstanceAt: id.time, viewer: .utc) == nil
    }

    var latestChange: Date? {
        // An undated event has no stamp of its own, but others have seen the one that its text was given.
        events.compactMap { $0.lastModified ?? $0.stamp ?? Component(text: $0.source.bytes)["DTSTAMP"]?.date }.max()
    }
}

private struct Stamp {
    let raisesSequence: Bool
    /// When any event of the series was last changed. A clock that is behind, or stands still, must not undercut it.
    let latest: Date?
    let now: Date

    /// An event that an editor or its caller has stamped already stays as it is.
    func apply(to event: inout Event, outranking old: Revision) {
        if raisesSequence {
            guard event.revision <= old else { return }
            event.sequence = old.sequence + 1
        } else if let changed = event.lastModified, changed > latest ?? .distantPast {
            return
        }

        event.lastModified = latest
        event.touch(at: now)
    }
}
