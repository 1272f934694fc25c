import CalEvents
import CalSync
import Foundation
import TestSupport
import Testing

struct SimulationTests {
    @Test(arguments: 1...6)
    func threeStoresConvergeAndLoseNoEdit(seed: Int) async throws {
        var simulation = try await Simulation(seed: seed, keepsApart: false)
        try await simulation.run(steps: 100)

        try await expectAgreement(in: simulation)
        #expect(simulation.conflictCount > 0)
    }

    @Test(arguments: 1...3)
    func editsOfDifferentPropertiesNeverConflict(seed: Int) async throws {
        var simulation = try await Simulation(seed: seed, keepsApart: true)
        try await simulation.run(steps: 100)

        try await expectAgreement(in: simulation)
        #expect(simulation.conflictCount == 0)
    }

    private func expectAgreement(in simulation: Simulation) async throws {
        let onServer = try await simulation.values(on: Device.connected(to: simulation.server))
        var surviving = Set(onServer.values.joined().compactMap { $0 })

        for device in simulation.devices {
            #expect(try simulation.values(on: device) == onServer)
            #expect(try device.pendingCount == 0)
            #expect(try await device.sync().summary == "")
            surviving.formUnion(try device.conflicts.flatMap(\.differences).flatMap(\.mine))
        }
        #expect(simulation.liveValues.subtracting(surviving) == [])
        #expect(simulation.interruptionCount > 0)
    }
}

/// Three stores edit one calendar at random, and sync over a line that loses requests and answers, or are killed.
///
/// Each edit writes a value that no other has. It may vanish only once someone who could see it has replaced it.
struct Simulation {
    private static let properties = ["SUMMARY", "LOCATION", "DESCRIPTION"]

    let server = MemoryServer()
    private(set) var devices: [Device] = []
    /// The values that nobody has replaced or deleted.
    private(set) var liveValues: Set<String> = []
    private(set) var conflictCount = 0
    private(set) var interruptionCount = 0

    /// Whether each device keeps to a property of its own, so that any conflict is a false one.
    private let keepsApart: Bool
    private var random: SeededGenerator

    init(seed: Int, keepsApart: Bool) async throws {
        self.keepsApart = keepsApart
        random = SeededGenerator(seed: seed)
        for _ in Self.properties {
            devices.append(try await Device.connected(to: server, adding: "kept", "a", "b"))
        }
    }

    mutating func run(steps: Int) async throws {
        for step in 0..<steps {
            let index = random.int(0...devices.count - 1)
            switch random.int(1...20) {
            case 1...3: conflictCount += try await devices[index].sync().counts.conflicts
            case 4...9:
                let report = try await devices[index].syncBadly(with: server, &random)
                conflictCount += report.counts.conflicts
                interruptionCount += report.failures.count
            case 10: try add("value \(step)", on: devices[index])
            case 11: try delete(on: devices[index])
            case 12: try resolve(on: devices[index])
            default: try edit(to: "value \(step)", on: index)
            }
        }

        for device in devices + devices {
            conflictCount += try await device.sync().counts.conflicts
        }
    }

    /// What a device shows, by `UID`.
    func values(on device: Device) throws -> [String: [String?]] {
        let events = try device.allSeries.compactMap(\.main)
        return Dictionary(uniqueKeysWithValues: events.map { ($0.uid, [$0.summary, $0.location, $0.notes]) })
    }

    private mutating func add(_ value: String, on device: Device) throws {
        try device.importing(Device.event(value.replacing(" ", with: "-"), title: value))
        liveValues.insert(value)
    }

    private mutating func edit(to value: String, on index: Int) throws {
        let device = devices[index]
        let shown = try values(on: device)
        let uid = random.pick(shown.keys.sorted())
        let property = keepsApart ? index : random.int(0...2)

        let changes = [EventChanges(summary: value), EventChanges(location: value), EventChanges(notes: value)]
        try device.edit(uid, changes[property])
        liveValues.subtract([shown[uid]?[property]].compactMap { $0 })
        try forgetKeptValues(of: uid, on: device) { $0 == Self.properties[property] }
        liveValues.insert(value)
    }

    private mutating func delete(on device: Device) throws {
        let shown = try values(on: device)
        let uid = random.pick(shown.keys.sorted())
        guard uid != "kept", !keepsApart else { return }

        try forgetKeptValues(of: uid, on: device) { _ in true }
        try device.delete(uid)
        liveValues.subtract(shown[uid]?.compactMap { $0 } ?? [])
    }

    private mutating func resolve(on device: Device) throws {
        guard let conflict = try device.conflicts.first else { return }

        let side = random.pick([SyncConflict.Side.mine, .theirs])
        try device.store.resolveConflict(conflict.id, keeping: side)
        liveValues.subtract(conflict.differences.flatMap { side == .mine ? $0.theirs : $0.mine })
    }

    private mutating func forgetKeptValues(of uid: String, on device: Device, where isReplaced: (String) -> Bool) throws
    {
        let differences = try device.conflicts.filter { $0.uid == uid }.flatMap(\.differences)
        liveValues.subtract(differences.filter { isReplaced($0.property) }.flatMap(\.mine))
    }

}
