import CalICS
import CalStore
import CalSupport

/// Brings one calendar in step: first it pulls, then it pushes. The store is never locked during a request.
struct CalendarSync {
    /// The calendar was removed here while it was being synced. Its items must not pass for deleted.
    struct Removed: Error {}

    let run: SyncRun
    let there: RemoteCalendar
    /// Its name here.
    let name: String
    var link: CalendarLink
    var tally: Tally = Tally()
    var failures: [SyncReport.Failure] = []
    /// The items not to send: their state there is unknown, or a dry run has counted them.
    var heldBack: Set<UID> = []
    /// Whether the calendar as a whole has failed.
    var hasFailed: Bool = false

    var report: SyncReport.Calendar {
        SyncReport.Calendar(
            name: name, remote: run.remote.name, counts: tally.counts, isInStep: failures.isEmpty && !hasFailed)
    }

    /// Runs one transaction, unless the calendar has been removed meanwhile.
    func transaction(_ body: (inout SyncState) throws -> Void) throws {
        try run.transaction { state in
            guard run.options.isDryRun || state.calendarNames[link.calendar] != nil else { throw Removed() }
            try body(&state)
        }
    }

    /// Reports an item, and leaves it alone for the rest of this sync.
    mutating func fail(_ kind: SyncError.Kind, uid: String?, _ message: String) {
        failures.append(run.failure(SyncError(kind, "\(name.quoted): \(message)"), uid: uid))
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
            fail(error.kind, uid: nil, error.message)
        } catch {
            hasFailed = true
            throw error
        }
    }
}
