import CalEvents
import CalICS
import CalStore
import CalSupport

/// Brings one calendar in step: first it pulls, then it pushes. The store is never locked during a request.
struct CalendarSync {
    /// The calendar was removed here while it was being synced. Its items must not pass for deleted.
    struct Removed: Error {}

    let run: SyncRun
    let remoteCalendar: RemoteCalendar
    /// Its name here.
    let name: String
    var link: CalendarLink
    var outcomes: [UID: Outcome] = [:]
    var failures: [SyncReport.Failure] = []
    /// The items not to send: their state there is unknown, or a dry run has counted them.
    var heldBack: Set<UID> = []
    /// A pull whose downloads are stored, and whose removals are still to come.
    var unfinishedPull: Pull?
    /// The people whom its server was asked to tell.
    var notified: Set<String> = []
    /// Whether it has just been linked, so that all that it fetches is only counted.
    var isNew = false
    var news: [ImportNews] = []
    /// Until its server refuses one of several uploads that were sent at once.
    var takesUploadsAtOnce = true
    /// Whether the calendar as a whole has failed.
    var hasFailed = false

    var report: SyncReport.Calendar {
        SyncReport.Calendar(
            name: name, remote: run.remote.name, counts: SyncReport.Counts(outcomes.values),
            isInStep: failures.isEmpty && !hasFailed)
    }

    /// Without what a server has made of the owner's own writes.
    var reportedNews: [ImportNews] { news.filter { outcomes[UID($0.uid)] != .pushed } }

    /// Whether to tell what its downloads change, and not only count them.
    var wantsNews: Bool { !isNew && run.remote.lastSync != nil && news.count < SyncReport.maxNewsOfCalendar }

    /// Counts each item once, under the outcome that ranks highest.
    mutating func count(_ outcome: Outcome, for uid: String) {
        outcomes[UID(uid)] = max(outcomes[UID(uid)] ?? outcome, outcome)
    }

    /// Runs one transaction, unless the calendar has been removed meanwhile.
    func transaction(_ body: (inout SyncState) throws -> Void) throws {
        try run.transaction { state in
            guard run.options.isDryRun || state.calendarNames[link.calendar] != nil else { throw Removed() }
            try body(&state)
        }
    }

    /// Reports a failure. If it is an item's, the item is left alone for the rest of this sync.
    mutating func fail(_ kind: SyncError.Kind, uid: String?, _ message: String, remedy: SyncError.Remedy? = nil) {
        failures.append(run.failure(SyncError(kind, "\(name.quoted): \(message)", remedy: remedy), uid: uid))
        if let uid {
            heldBack.insert(UID(uid))
        }
    }

    /// Runs one step. A fault of this calendar alone is reported, and any other ends the remote's sync.
    mutating func attempt(_ step: (inout CalendarSync) async throws -> Void) async throws {
        guard !hasFailed else { return }
        do {
            try await step(&self)
        } catch is Removed {
            hasFailed = true
        } catch let error as SyncError where [.refused, .badAnswer, .emptied].contains(error.kind) {
            hasFailed = true
            fail(error.kind, uid: nil, error.message, remedy: error.remedy)
        } catch {
            hasFailed = true
            throw error
        }
    }
}

/// What a sync has done to an item. A later case ranks higher.
enum Outcome: Comparable {
    case pulled
    case pushed
    case removedHere
    case removedThere
    case merged
    case conflict
}

extension SyncReport.Counts {
    fileprivate init(_ outcomes: some Sequence<Outcome>) {
        self.init()
        for outcome in outcomes {
            switch outcome {
            case .pulled: pulled += 1
            case .pushed: pushed += 1
            case .removedHere: removedHere += 1
            case .removedThere: removedThere += 1
            case .merged: merged += 1
            case .conflict: conflicts += 1
            }
        }
    }
}

/// A `UID` that is compared byte by byte, as a store does. As strings, two encodings of "é" would be equal.
struct UID: Hashable, Sendable {
    let text: String

    init(_ text: String) {
        self.text = text
    }

    /// Whether its series was split off another.
    var isOfHalf: Bool { SplitUID(text).start != nil }

    static func == (first: UID, second: UID) -> Bool {
        first.text.utf8.elementsEqual(second.text.utf8)
    }
}
