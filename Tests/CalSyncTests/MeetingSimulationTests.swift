import CalDates
import CalEvents
import CalStore
import CalSync
import Foundation
import Synchronization
import TestSupport
import Testing

@testable import CalICS

/// An organizer and two guests who reach each other only by mail, which is late and out of order.
struct MeetingSimulationTests {
    private static let runCount = Int(ProcessInfo.processInfo.environment["CALKIT_SIMULATIONS"] ?? "") ?? 12

    @Test(arguments: 1...runCount) func everyoneEndsWithTheSameMeeting(seed: Int) async throws {
        var simulation = try MeetingSimulation(seed: seed)
        try await simulation.run(steps: 40)

        for guest in simulation.guests {
            let expected = try simulation.organizer.view(of: guest.address)
            let found = try guest.view(of: guest.address)
            #expect(found == expected, "\(guest.address): \(simulation.log.joined(separator: "\n"))")
        }
    }
}

private struct Person {
    static let days = Day(2029, 12, 1)...Day(2030, 4, 1)

    let address: String
    let folder: ScratchFolder
    let store: EventStore

    init(_ name: String, clock: @escaping @Sendable () -> Date) throws {
        address = name + "@example.org"
        folder = try ScratchFolder()
        store = EventStore(at: folder["store.db"], zones: Fixtures.zones, ownAddresses: [address], clock: clock)
    }

    var occurrences: [Occurrence] {
        get throws { try store.agenda(for: Self.days, in: .utc).occurrences }
    }

    /// Whether `undo` would take back something other than the reading of a mail.
    var hasOwnLastStep: Bool {
        get throws {
            try store.history().first.map { !$0.label.contains("import") && !$0.label.contains("organizing") } == true
        }
    }

    /// The occurrences that someone is invited to, with their answers.
    func view(of guest: String) throws -> [String] {
        try occurrences.compactMap { occurrence in
            let answer = occurrence.event.attendees.first { $0.email == guest }?.answer
            return answer.map { "\(Zone.utc.timestamp(for: occurrence.start)) \(occurrence.summary) \($0)" }
        }.sorted()
    }
}

private struct MeetingSimulation {
    private final class World: Sendable {
        let now = Mutex(Date(timeIntervalSince1970: 1_800_000_000))
        let outbox = Mutex<[String]>([])
    }

    let organizer: Person
    let guests: [Person]
    private(set) var log: [String] = []

    private let world = World()
    private let options = ChangeOptions(zone: .utc, forces: true)
    private var random: SeededGenerator
    private var post: [(to: Person, text: String, number: Int)] = []

    init(seed: Int) throws {
        let clock: @Sendable () -> Date = { [world] in world.now.withLock { $0 } }
        organizer = try Person("ann", clock: clock)
        guests = try ["bo", "cy"].map { try Person($0, clock: clock) }
        random = SeededGenerator(seed: seed)
    }

    mutating func run(steps: Int) async throws {
        var details = EventChanges(
            start: .utc(WallTime(Day(2030, 1, 7), hour: 9)),
            rules: [RecurrenceRule("FREQ=WEEKLY;COUNT=5")].compactMap(\.self))
        details.attendees = guests.map { Participant(address: $0.address) }
        try await make(.addEvent("Review", TypedChanges(details: details)), as: organizer)

        for step in 1...steps {
            world.now.withLock { $0 += 60 }
            switch random.int(1...4) {
            case 1: try await organize(step)
            case 2: try await attend(as: random.pick(guests))
            default: try deliver(atMost: random.int(1...3))
            }
        }
        try deliver(atMost: post.count)
    }

    private mutating func organize(_ step: Int) async throws {
        let occurrences = try organizer.occurrences
        guard !occurrences.isEmpty else {
            let deleted = try organizer.store.trash().first
            return try await make(deleted.map { .restore($0.id) } ?? .undo, as: organizer)
        }

        let occurrence = random.pick(occurrences)
        let target = Change.Target(occurrence, scope: random.pick([.this, .this, .all, .all, .following]))
        var details = EventChanges()
        switch random.int(1...10) {
        case 1: details.summary = "Review \(step)"
        case 2, 3: details.start = .utc(WallTime(occurrence.days.lowerBound, hour: random.int(8...17)))
        case 4: details.attendees = guests.prefix(random.int(1...2)).map { Participant(address: $0.address) }
        case 5: return try await make(.delete(target), as: organizer)
        case 6, 7: return try await make(try organizer.hasOwnLastStep ? .undo : .redo, as: organizer)
        case 8: return try await make(.redo, as: organizer)
        default: return try await changeInPrivate(occurrence, as: organizer)
        }
        try await make(.edit(target, TypedChanges(details: details)), as: organizer)
    }

    private mutating func attend(as guest: Person) async throws {
        let occurrences = try guest.occurrences
        guard !occurrences.isEmpty else { return }

        let occurrence = random.pick(occurrences)
        switch random.int(1...6) {
        case 1...3:
            let target = Change.Target(occurrence, scope: random.pick([.this, .all]))
            let answer = random.pick([Participant.Answer.accepted, .declined, .tentative])
            try await make(.answer(target, answer, address: guest.address), as: guest)
        case 4 where try guest.hasOwnLastStep && guest.store.history().first?.label.hasPrefix("restoring") == false:
            try await make(.undo, as: guest)
        case 5:
            try await make(.delete(Change.Target(occurrence, scope: .all)), as: guest)
            try await make(.restore(occurrence.seriesID), as: guest)
        default:
            try await changeInPrivate(occurrence, as: guest)
        }
    }

    private mutating func changeInPrivate(_ occurrence: Occurrence, as person: Person) async throws {
        let alarm = TypedChanges(
            details: EventChanges(alarms: [Alarm(before: EventDuration(minutes: random.int(1...60)))]))
        let changes: [Change] = [
            .edit(Change.Target(occurrence, scope: random.pick([.this, .all])), alarm),
            .move(occurrence.seriesID, calendar: random.pick(["Home", "Work"])),
        ]

        let count = post.count
        try await make(random.pick(changes), as: person)
        #expect(post.count == count, "a private change was mailed: \(log.joined(separator: "\n"))")
    }

    /// Makes a change, and sends just what its effect says that people need.
    private mutating func make(_ change: Change, as person: Person) async throws {
        let effect: Effect
        do {
            effect = try person.store.perform(change, options)
        } catch let error as StoreError where error.kind == .nothingToUndo {
            return
        } catch is EventError {
            return
        }
        let what = effect.events.last.map {
            "\($0.scope) \($0.oldOccurrence?.start.description ?? "") → \($0.newOccurrence?.start.description ?? "")"
        }
        log.append(
            "\(person.address): \(change == .undo ? "undo " : change == .redo ? "redo " : "")\(effect.label) \(what ?? "")"
        )

        var messages: [MeetingMessage] = []
        if case .answer(let target, _, let address) = change {
            messages = [.reply(target, from: address)]
        }
        for warning in effect.warnings {
            if case .attendeesNeedMessage(let ids, let isCancelled) = warning {
                let address =
                    effect.events.contains { $0.after.first?.organizer == nil && $0.before == nil }
                    ? person.address : nil
                messages += ids.map {
                    isCancelled ? .cancellation(Change.Target($0)) : .request(Change.Target($0), from: address)
                }
            } else if case .organizerNeedsReply(let id) = warning {
                messages.append(.reply(Change.Target(id), from: person.address))
            }
        }

        let sender = MeetingSender(Synchronizer(store: person.store)) { [world] mail in
            world.outbox.withLock { $0.append(mail.text) }
        }
        for message in messages {
            try await sender.send(message, options)
        }
        for text in world.outbox.withLock({ outbox in exchange(&outbox, with: []) }) {
            let header = text.prefix(upTo: text.firstRange(of: "\nSubject:")?.lowerBound ?? text.endIndex)
            let recipients = ([organizer] + guests).filter {
                $0.address != person.address && header.contains($0.address)
            }
            post += recipients.map { ($0, text, log.count) }
            log.append("  mail \(log.count) to \(recipients.map(\.address)): \(try Self.gist(of: text))")
        }
    }

    private mutating func deliver(atMost count: Int) throws {
        for _ in 0..<min(count, post.count) {
            let mail = post.remove(at: random.int(0...post.count - 1))
            log.append("\(mail.to.address) reads mail \(mail.number)")
            try mail.to.store.importEvents(from: [ICSInput(mail.text.utf8)])
        }
    }

    private static func gist(of mail: String) throws -> String {
        let text = String(decoding: ICSInput(mail.utf8).bytes, as: UTF8.self).replacing("\r\n ", with: "")
        let names = /^(METHOD|UID|SEQUENCE|RECURRENCE-ID|DTSTART|EXDATE|ATTENDEE|RRULE|STATUS|LAST-MODIFIED)/
        return text.split(whereSeparator: \.isNewline).filter { $0.contains(names) }.joined(separator: " ")
    }
}
