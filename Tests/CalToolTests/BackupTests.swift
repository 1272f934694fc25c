import Foundation
import Testing

struct BackupTests {
    @Test func aBackupIsOnePrivateFileWithTheHistory() throws {
        let tool = try Tool.withWork()
        try tool.write("", to: "copy.db")

        // An open connection keeps the log in place, and this change is only there.
        do {
            let other = try Database(tool.path("store.db"))
            try other.run("UPDATE change SET label = 'the first step'")
            #expect(try tool.run("backup copy.db").output == "Backed up the store to copy.db.\n")
            withExtendedLifetime(other) {}
        }

        let attributes = try FileManager.default.attributesOfItem(atPath: tool.path("copy.db"))
        #expect(attributes[.posixPermissions] as? Int == 0o600)
        #expect(try tool.leftovers() == [])
        #expect(try Database(tool.path("copy.db")).run("PRAGMA journal_mode") == "delete")

        #expect(try tool.exported("copy.db") == tool.exported())
        #expect(try tool.exported().eventCount == 2)
        #expect(try tool.run("undo --store copy.db").output.hasPrefix("Undid the first step.\n"))
    }

    @Test(arguments: [
        ("store.db", 1, "store itself"),
        ("link", 1, "store itself"),
        ("./store.db-wal", 1, "store itself"),
        (".", 1, "folder"),
        ("nowhere/copy.db", 1, "check the path"),
        ("-", 2, "export"),
        ("copy.db --calendar work", 2, "whole store"),
        ("copy.db --store none.db", 1, "no store"),
    ])
    func refusals(words: String, status: Int32, reason: String) throws {
        let tool = try Tool.withWork()
        try FileManager.default.createSymbolicLink(atPath: tool.path("link"), withDestinationPath: "store.db")
        let before = try tool.bytes("store.db")

        let outcome = try tool.run("backup " + words)
        #expect(outcome.status == status, "\(outcome.errors)")
        #expect(outcome.errors.contains(reason))

        #expect(try tool.bytes("store.db") == before)
        #expect(try tool.leftovers() == [])
        #expect(!tool.exists("copy.db"))
        #expect(!tool.exists("none.db"))
    }

    @Test func aDatabaseWithALogIsNotReplaced() throws {
        let tool = try Tool.withWork()
        try tool.write("other", to: "copy.db")
        try tool.write("other", to: "copy.db-wal")

        #expect(try tool.run("backup copy.db").errors.contains("in use"))
        #expect(try tool.read("copy.db") == "other")
    }

    @Test func aDamagedStoreDoesNotReplaceAGoodBackup() throws {
        let tool = try Tool.withWork()
        try tool.run("backup copy.db")
        let good = try tool.bytes("copy.db")

        var store = try tool.bytes("store.db")
        let tail = (store.count - 8192)..<store.count
        store.resetBytes(in: tail)
        try tool.restore(store)

        #expect(try tool.run("backup copy.db").errors.contains("store.db: the store is damaged"))
        #expect(try tool.bytes("copy.db") == good)
        #expect(try tool.leftovers() == [])
    }
}
