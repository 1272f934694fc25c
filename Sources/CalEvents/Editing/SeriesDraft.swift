import CalDates
import CalSupport
import Foundation

/// A series while it is being edited. It remembers how each event was, so that only changed ones are marked as such.
///
/// Each scope of an edit has an extension of its own: one occurrence, the following ones, and all.
struct SeriesDraft {
    struct Override {
        var event: Event
        /// As it was before the edit, or `nil` if the edit made it.
        var original: Event?
        /// Whether it had an instance to replace.
        var hadInstance: Bool = true
        /// Whether it counted, rather than being left over from an older version of the series.
        var isCurrent: Bool = true
    }

    let viewer: Zone
    var id: String
    var calendar: String
    var main: Event?
    var overrides: [Override] = []
    private let originalMain: Event?
    /// Only the organizer raises `SEQUENCE`.
    let isInvitation: Bool
    /// The main event's `SEQUENCE` has to pass this, because the edit took out an override that had it.
    var highestRemovedSequence: Int = 0

    init(_ series: EventSeries, viewer: Zone) {
        self.viewer = viewer
        id = series.id
        calendar = series.calendar
        main = series.main
        originalMain = series.main
        isInvitation = series.isInvitation

        let instances = instances
        for event in series.overrides {
            let hasInstance = instances?.contains(key: key(of: event)) ?? false
            let isCurrent = hasInstance || !event.isOlder(than: main)
            overrides.append(Override(event: event, original: event, hadInstance: hasInstance, isCurrent: isCurrent))
        }
    }

    /// The instances of the main event as it stands.
    var instances: InstanceSet? {
        guard let main else { return nil }
        return InstanceSet(main, viewer: viewer)
    }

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
        for override in removed {
            highestRemovedSequence = max(highestRemovedSequence, override.event.sequence)
        }
    }

    /// The series with each changed event marked as such.
    func finished(at now: Date) -> EventSeries {
        let main = finishedMain(at: now)
        let instances = instances

        var events: [Event] = []
        for override in overrides {
            var event = override.event
            // The main event's new SEQUENCE would make an override with no instance look left over.
            let wouldBeHidden = event.isOlder(than: main) && instances?.contains(key: key(of: event)) == false
            if override.isCurrent, event != override.original || wouldBeHidden {
                let isOwnBusiness = !wouldBeHidden && event.showsGuestsTheSame(as: override.original)
                if !isInvitation, !isOwnBusiness {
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
        guard var changed = main, changed != originalMain else { return main }
        changed.touch(at: now)
        guard !isInvitation, !changed.showsGuestsTheSame(as: originalMain) else { return changed }

        // Above every override, so that one that was deleted stays so if its old file is imported again.
        var highestSequence = max(originalMain?.sequence ?? 0, highestRemovedSequence)
        for override in overrides {
            highestSequence = max(highestSequence, override.event.sequence)
        }

        changed.sequence = highestSequence + 1
        return changed
    }
}

extension Event {
    fileprivate func isOlder(than main: Event?) -> Bool {
        guard let main else { return false }
        return sequence < main.sequence
    }
}
