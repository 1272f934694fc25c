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
        #expect(result.contains("free some space"))
        #expect(result.hasSuffix("status 1\n"))

        #expect(try run("export", with: tool, blocks: blocks) == before + "status 0\n")
        #expect(try tool.exported() == before)
        #expect(try tool.integrity() == "ok")
    }

    @Test func aFirstImportThatFillsTheDiskGivesTheSpaceBack() throws {
        let tool = try Tool()
        try tool.write(Calendars.many(300, named: "many"), to: "many.ics")

        #expect(try run("import many.ics", with: tool, blocks: 200).hasSuffix("status 1\n"))
        #expect(try tool.bytes("store.db").count == 8192, "only the page with the header")
        #expect(try tool.leftovers() == [])
    }

    @Test(arguments: ["export --output old", "backup old"])
    func aFailedWriteLeavesTheOldFileWhole(line: String) throws {
        let tool = try Tool()
        try tool.run("import -", input: Calendars.work)
        try tool.run(line)
        let old = try tool.bytes("old")
        try tool.run("import -", input: Calendars.many(300, named: "many"))

        let result = try run(line, with: tool, blocks: 100)
        #expect(result.contains("old: "))
        #expect(result.contains("free some space"))
        #expect(result.hasSuffix("status 1\n"))

        #expect(try tool.bytes("old") == old)
        #expect(try tool.leftovers() == [])
    }

    @Test(arguments: [("500", "600"), ("700", "400"), ("500", "400")])
    func aReadOnlyStoreCanBeReadButNotChanged(folderMode: String, fileMode: String) throws {
        let tool = try Tool.withWork()
        let bytes = try tool.bytes("store.db")
        let events = try tool.exported()

        defer { chmod(tool.path("locked"), 0o700) }
        let program = try lockStore(of: tool, folderMode: folderMode, fileMode: fileMode)
        func runLocked(_ line: String, store: String = "store.db") throws -> Tool.Outcome {
            try tool.shell("\(program) \(line) --store locked/\(store)")
        }

        #expect(try runLocked("export").output == events)
        #expect(try runLocked("backup out/copy.db").status == 0)
        #expect(try tool.exported("out/copy.db") == events)

        for line in ["add X --start 2015-01-01", "delete fair@example.org", "undo"] {
            let outcome = try runLocked(line)
            #expect(outcome.status == 1, "\(outcome.errors)")
            #expect(outcome.errors.contains("read-only"))
        }

        let isFolderReadOnly = folderMode == "500"
        if isFolderReadOnly {
            let outcome = try runLocked("add X --start today", store: "new.db")
            #expect(outcome.status == 1, "\(outcome.errors)")
            #expect(outcome.errors.contains("check the permissions"))
        }

        #expect(try tool.bytes("locked/store.db") == bytes)
        #expect(try FileManager.default.contentsOfDirectory(atPath: tool.path("locked")) == ["store.db"])
    }

    @Test(arguments: [("500", "600"), ("700", "400")])
    func aReadOnlyStoreOfFormat1IsReadAndLeftAsItIs(folderMode: String, fileMode: String) throws {
        let tool = try Tool()
        try tool.restore(Tool.format1("db"))
        let export = String(decoding: try Tool.format1("ics"), as: UTF8.self)

        defer { chmod(tool.path("locked"), 0o700) }
        let program = try lockStore(of: tool, folderMode: folderMode, fileMode: fileMode) + " --store locked/store.db"

        #expect(try tool.shell("\(program) export").output == export)
        #expect(try tool.shell("\(program) show 2014-09").output.contains("Ferry"))
        #expect(try tool.shell("\(program) backup out/copy.db").status == 0)
        #expect(try tool.exported("out/copy.db") == export)
        #expect(try tool.shell("\(program) undo").errors.contains("read-only"))
        #expect(try tool.bytes("locked/store.db") == Tool.format1("db"))
    }

    @Test func aStoreOfFormat1IsReadOnAFullDisk() throws {
        let tool = try Tool()
        try tool.restore(Tool.format1("db"))
        let export = String(decoding: try Tool.format1("ics"), as: UTF8.self)

        #expect(try run("export", with: tool, blocks: 100) == export + "status 0\n")
    }

    /// Moves the store into the folder `locked`, and gives the shell's words for a program that the modes bind.
    private func lockStore(of tool: Tool, folderMode: String, fileMode: String) throws -> String {
        // Permissions do not bind root, and another user may not reach the build folder.
        let isRoot = geteuid() == 0
        let nobody = 65534

        var steps = ["mkdir locked out", "mv store.db locked", "cp \"$0\" tool", "chmod 755 . tool"]
        if isRoot {
            steps.append("chown -R \(nobody) locked out")
        }
        steps += ["chmod \(fileMode) locked/store.db", "chmod \(folderMode) locked"]

        let outcome = try tool.shell(steps.joined(separator: " && "))
        try #require(outcome.status == 0, "\(outcome.errors)")

        guard isRoot else { return "./tool" }
        return "setpriv --reuid=\(nobody) --regid=\(nobody) --clear-groups ./tool"
    }

    /// Gives all output and then the status. They go through a pipe, which the limit on files does not bind.
    private func run(_ line: String, with tool: Tool, blocks: Int) throws -> String {
        // A binary that measures coverage would complain that it cannot write its counts.
        let limits = "ulimit -f \(blocks); export LLVM_PROFILE_FILE=/dev/null"
        return try tool.shell("(\(limits); \"$0\" \(line) 2>&1; echo status $?) | cat").output
    }
}
