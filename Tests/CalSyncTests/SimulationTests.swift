import CalSync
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
