import Foundation
import Testing

/// Disks that are full or read-only.
struct DiskTests {
    @Test(arguments: [0, 16, 200])
    func aFullDiskChangesNothing(blocks: Int) throws {
        let tool = try Tool.withWork()
        try tool.write(Calendars.many(300, named: "many"), to: "many.ics")
        let before = try tool.exported()
        let result = try run("import many.ics", with: tool, blocks: blocks)
        #expect(result.contains("free some space") && result.hasSuffix("status 1\n"), "\(result)")
        #expect(try run("export", with: tool, blocks: blocks) == before + "status 0\n")
        #expect(try tool.exported() == before && tool.integrity() == "ok")
    }

    @Test(arguments: ["export --output old", "backup old"])
    func aFailedWriteLeavesTheOldFileWhole(line: String) throws {
        let tool = try Tool()
        try tool.run("import -", input: Calendars.many(300, named: "many"))
        try tool.write("precious", to: "old")
        let result = try run(line, with: tool, blocks: 100)
        #expect(result.contains("old: ") && result.contains("free some space"), "\(result)")
        #expect(result.hasSuffix("status 1\n"))
        #expect(try tool.read("old") == "precious" && tool.leftovers() == [])
    }

    @Test(arguments: [("500", "600"), ("700", "400"), ("500", "400")])
    func aReadOnlyStoreCanBeReadButNotChanged(folderMode: String, fileMode: String) throws {
        let tool = try Tool.withWork()
        let (bytes, events) = (try tool.bytes("store.db"), try tool.exported())
        // Permissions do not bind root, and another user may not reach the build folder.
        let isRoot = geteuid() == 0
        let user = isRoot ? "setpriv --reuid=65534 --regid=65534 --clear-groups " : ""
        let setUp = try tool.shell(
            """
            mkdir locked out && mv store.db locked && cp "$0" tool && chmod 755 . tool &&
            \(isRoot ? "chown -R 65534 locked out &&" : "") chmod \(fileMode) locked/store.db && chmod \(folderMode) locked
            """)
        defer { chmod(tool.path("locked"), 0o700) }
        try #require(setUp.status == 0, "\(setUp.errors)")
        let run = { (line: String) in try tool.shell("\(user)./tool \(line) --store locked/store.db") }
        #expect(try run("export").output == events)
        #expect(try run("backup out/copy.db").status == 0 && tool.exported("out/copy.db") == events)
        for line in ["add X --start 2015-01-01", "delete fair@example.org", "undo"] {
            let outcome = try run(line)
            #expect(outcome.status == 1 && outcome.errors.contains("read-only"), "\(outcome.errors)")
        }
        if folderMode == "500" {
            let outcome = try tool.shell("\(user)./tool add X --start today --store locked/new.db")
            #expect(outcome.status == 1 && outcome.errors.contains("check the permissions"), "\(outcome.errors)")
        }
        #expect(try tool.bytes("locked/store.db") == bytes)
        #expect(try FileManager.default.contentsOfDirectory(atPath: tool.path("locked")) == ["store.db"])
    }

    /// Gives all output and then the status. They go through a pipe, which the limit on files does not bind.
    private func run(_ line: String, with tool: Tool, blocks: Int) throws -> String {
        try tool.shell("(ulimit -f \(blocks); \"$0\" \(line) 2>&1; echo status $?) | cat").output
    }
}
