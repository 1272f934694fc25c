import CalKit
import CalSupport
import Foundation

/// Claims the store's reminders when they are due, and hands them to a courier.
struct ReminderService {
    /// Nothing announces a new time zone, so it looks this often even if nothing is due.
    private static let longestSleep: EventDuration = EventDuration(hours: 1)
    /// One change touches the store several times.
    private static let settlingTime: TimeInterval = 0.1
    private static let pauseAfterFailure: TimeInterval = 30

    private let context: Context
    private let calendars: Set<String>
    private var courier: ReminderSender

    init(_ context: Context, command: String?) throws {
        self.context = context
        calendars = try context.chosenCalendars()
        courier = ReminderSender(context, command: command)
    }

    mutating func runOnce() throws {
        let zone = try context.zone
        let delivered = try deliverWhatIsDue(at: context.now)

        if context.wantsJSON {
            try context.console.write(jsonArray: delivered) { JSON($0, in: zone) }
        }
    }

    mutating func runForever() throws {
        // From a present that was given, the clock runs on.
        let clockOffset = try context.now.timeIntervalSinceNow
        let watcher = FileWatcher(context.storePath)

        // What fails at the start is most likely a mistake. Later, a busy store or a full disk may pass.
        var next = try runRound(at: Date() + clockOffset)
        while true {
            context.forgetStoreAndZone()
            courier.collectEndedJobs()
            if watcher.wait(until: next - clockOffset) == .fileChanged {
                Thread.sleep(forTimeInterval: Self.settlingTime)
            }

            do {
                next = try runRound(at: Date() + clockOffset)
            } catch let error as StoreError {
                context.console.note(Failure(error).line)
                Thread.sleep(forTimeInterval: Self.pauseAfterFailure)
                next = .distantPast
            }
        }
    }

    /// Returns when to look again.
    private mutating func runRound(at now: Date) throws -> Date {
        _ = try deliverWhatIsDue(at: now)

        let next = try context.store.nextReminderDate(
            after: now, within: Self.longestSleep, in: context.zone, calendars: calendars)
        return next ?? now + TimeInterval(Self.longestSleep.nominalSeconds)
    }

    private mutating func deliverWhatIsDue(at now: Date) throws -> [DueReminder] {
        // A program can take long. What is not yet claimed outlives an interruption meanwhile.
        var limit = Int.max
        if courier.runsAProgram {
            limit = 1
        }

        // Whatever can fail does so before anything is claimed.
        let zone = try context.zone
        let locale = try context.locale

        var delivered: [DueReminder] = []
        while true {
            let claimed = try context.store.claimReminders(at: now, in: zone, calendars: calendars, limit: limit)
            for reminder in claimed {
                try courier.deliver(Notice(reminder, now: now, zone: zone, locale: locale))
            }

            delivered += claimed
            guard claimed.count == limit else { return delivered }
        }
    }
}
