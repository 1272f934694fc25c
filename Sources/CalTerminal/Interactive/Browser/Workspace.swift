import CalDates
import CalEvents
import Foundation

/// What the browser works on. Its errors are shown as they describe themselves.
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
    func perform(_ change: BrowserChange) throws -> Receipt
}

/// What a change has done.
package struct Receipt {
    let sentence: String
    /// What to choose afterwards.
    let entry: Entry?

    package init(_ sentence: String, choosing entry: Entry? = nil) {
        self.sentence = sentence
        self.entry = entry
    }
}
