import CalDates
import CalSupport
import Foundation

/// One time that an alarm fires.
public struct Reminder: Hashable, Sendable, Identifiable {
    /// Tells a reminder from all others of its source. It stays when its occurrence is retitled or moved.
    public struct ID: Hashable, Sendable {
        let occurrence: Occurrence.ID
        let alarmIndex: Int
        let repetition: Int
    }

    /// When it fires.
    public let date: Date
    /// The alarm.
    public let alarm: Alarm
    /// What it reminds of. For an alarm at a fixed instant that is the next occurrence, or else the last.
    public let occurrence: Occurrence

    /// The alarm's place among those of the occurrence's event.
    let alarmIndex: Int
    /// How often the alarm has fired for the occurrence before.
    let repetition: Int

    /// The occurrence, which of its alarms this is, and which repetition of that.
    public var id: ID { ID(occurrence: occurrence.id, alarmIndex: alarmIndex, repetition: repetition) }
}

extension EventSource {
    /// The reminders that fire on `days`, in order, wherever their events lie.
    ///
    /// An all-day event starts at midnight in `zone`. A series is cut short after
    /// ``QueryLimits/occurrencesPerSeries`` reminders.
    ///
    /// - Throws: ``EventError`` past ``QueryLimits/remindersPerQuery``, and what the source throws.
    public func reminders(on days: ClosedRange<Day>, in zone: Zone) throws -> Findings<Reminder> {
        var reminders: [Reminder] = []
        var cutShort: [EventSeries] = []
        for series in try series(remindingOn: days) where series.events.contains(where: { !$0.alarms.isEmpty }) {
            var finder = ReminderFinder(series, during: zone.instants(of: days), viewer: zone)
            reminders += finder.find()
            if finder.isIncomplete {
                cutShort.append(series)
            }

            guard reminders.count <= QueryLimits.remindersPerQuery else {
                let most = QueryLimits.remindersPerQuery.grouped
                throw EventError(.tooManyOccurrences, "those days have over \(most) reminders; ask for fewer days")
            }
        }

        reminders.sort { first, second in
            guard first.date == second.date else { return first.date < second.date }
            return first.occurrence < second.occurrence
        }
        return Findings(reminders, cutShort: cutShort)
    }
}
