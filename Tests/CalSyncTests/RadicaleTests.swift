import CalEvents
import CalSync
import TestSupport
import Testing

struct RadicaleTests {
    @Test func twoStoresStayInStepThroughARealServer() async throws {
        let server = try await Radicale.start()
        defer { withExtendedLifetime(server) {} }
        let login = RemoteOptions(name: "home", user: "user")
        let laptop = try Device()
        let desktop = try Device()

        try laptop.importing(["a", "b", "c", "d"].map { Device.event($0) }.joined())
        try await laptop.synchronizer.connect(to: server.url, options: login)
        #expect(try await laptop.synchronizer.createCalendar(named: "Work", on: "home").summary == "pushed 4")
        #expect(try await desktop.synchronizer.connect(to: server.url, options: login).summary == "pulled 4")

        try laptop.edit("a", EventChanges(summary: "Prüfung & <more>"))
        try laptop.edit("b", EventChanges(summary: "laptop"))
        try laptop.delete("c")
        try laptop.delete("d")
        try desktop.edit("a", EventChanges(location: "Hall"))
        try desktop.edit("b", EventChanges(summary: "desktop"))
        try desktop.edit("c", EventChanges(summary: "revived"))
        #expect(try await laptop.sync().summary == "pushed 2, removedThere 2")
        #expect(try await desktop.sync().summary == "pushed 1, removedHere 1, merged 1, conflicts 1")

        try desktop.store.resolveConflict("b", keeping: .mine)
        #expect(try await desktop.sync().summary == "pushed 1")
        #expect(try await laptop.sync().summary == "pulled 3")
        for device in [laptop, desktop] {
            #expect(try device.titles == ["Prüfung & <more>", "desktop", "revived"])
            #expect(try device.event("a")?.location == "Hall")
            #expect(try await device.sync().summary == "")
        }
    }
}
