import CalDates
import CalEvents
import Foundation

/// What the browser works on.
package protocol Workspace {
    /// The events of every calendar, the hidden ones too.
    var events: any EventSource { get }
    /// Why nothing can be changed, or `nil` if it can.
    var readOnlyReason: String? { get }
    var now: Date { get }

    /// Of every calendar, by due date.
    func openToDos() throws -> [ToDo]
    /// For today and the calendars as they are now.
    func presentation() throws -> Presentation
    /// Reads times from the present moment.
    func parser() throws -> DateParser
    /// A number that differs after any program's change. It is asked for often.
    func latestChange() throws -> Int
    func perform(_ changes: [Change], forces: Bool) throws -> Receipt
    /// Why changes that it has made could not be sent to their remotes, once for each time.
    func takeSendingFailure() -> String?

    /// Opens a web address in the user's browser.
    func open(link: String) throws
    /// What is known by now of when these people are busy. It never waits, and is asked again until it has an answer.
    func availability(of addresses: [String], during interval: DateInterval) -> AvailabilityAnswer
    /// What to tell the user when reading or changing has failed.
    func message(for error: any Error) -> String
}

extension Workspace {
    package func message(for error: any Error) -> String { "\(error)" }
    package func takeSendingFailure() -> String? { nil }
}

package enum AvailabilityAnswer: Sendable {
    case waiting
    /// It leaves out those of whom nothing is known.
    case known([Availability])
}

/// What a change has done.
package struct Receipt {
    let sentence: String
    /// What to choose afterwards.
    let entry: BrowserEntry?
    /// What other people should now be told.
    package var messages: [MeetingMessage] = []

    package init(_ sentence: String, choosing entry: BrowserEntry? = nil) {
        self.sentence = sentence
        self.entry = entry
    }
}

/// How the browser starts, and what it gives new events.
package struct BrowserOptions {
    package var system: CalendarSystem = .gregorian
    package var filter = CalendarFilter(hiding: [])
    /// Narrows events and to-dos.
    package var query: EventFilter?
    /// Where new events go.
    package var calendar = CalendarInfo.defaultName
    package var toDoCalendar = CalendarInfo.defaultName
    /// The length of a new event that has a time.
    package var duration = EventDuration(hours: 1)
    /// The alarms of a new event that has a time.
    package var alarms: [Alarm] = []
    /// Who organizes a meeting that has no organizer yet.
    package var ownAddress: String?

    package init() {}
}

/// Which calendars are shown. It also applies to calendars that are created later.
package struct CalendarFilter {
    private let showsOthers: Bool
    private var exceptions: Set<String>

    package init(hiding names: Set<String>) {
        showsOthers = true
        exceptions = names
    }

    package init(showingOnly names: Set<String>) {
        showsOthers = false
        exceptions = names
    }

    func shows(_ name: String) -> Bool {
        showsOthers != exceptions.contains(name)
    }

    mutating func toggle(_ name: String) {
        exceptions.formSymmetricDifference([name])
    }
}
