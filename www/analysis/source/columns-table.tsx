import type { ColumnPreview, ColumnType } from "#wasm";
import type { FileSetup } from "../../state/setup.ts";
import { updateFileSetup } from "../../state/store.ts";
import { formatPercent } from "../../ui/format.ts";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { Select } from "../../ui/select.tsx";
import { usePagination } from "../../ui/use-pagination.tsx";

const TYPE_OPTIONS: [ColumnType, string][] = [
  ["numeric", "Numbers"],
  ["nominal", "Categories"],
  ["date", "Dates"],
];
const PAGE_SIZE = 64;
const ROLE_LABELS = { feature: "Used", target: "Label", ignored: "Left out" };

interface ColumnsTableProps {
  columns: ColumnPreview[];
  fileSetup: FileSetup;
}

export function ColumnsTable({ columns, fileSetup }: ColumnsTableProps) {
  const { pageItems, pagination } = usePagination(columns, "column", PAGE_SIZE);
  return (
    <>
      <ScrollArea label="The file's columns">
        <table class="columns-table">
          <thead>
            <tr>
              <th scope="col">Column</th>
              <th scope="col">Role</th>
              <th scope="col">Read as</th>
              <th scope="col">Examples</th>
              <th scope="col" class="number">
                Missing
              </th>
            </tr>
          </thead>
          <tbody>
            {pageItems.map((column) => (
              <ColumnRow key={column.name} column={column} fileSetup={fileSetup} />
            ))}
          </tbody>
        </table>
      </ScrollArea>
      {pagination}
    </>
  );
}

function ColumnRow({ column, fileSetup }: { column: ColumnPreview; fileSetup: FileSetup }) {
  const { name } = column;
  const withMembership = (names: string[], isMember: boolean) => [
    ...names.filter((other) => other !== name),
    ...(isMember ? [name] : []),
  ];
  const setIncluded = (isIncluded: boolean) =>
    updateFileSetup({
      keep: withMembership(fileSetup.keep, isIncluded),
      ignore: withMembership(fileSetup.ignore, !isIncluded),
    });
  const setType = (newType: ColumnType) =>
    updateFileSetup(
      Object.fromEntries(
        TYPE_OPTIONS.map(([type]) => [type, withMembership(fileSetup[type], type === newType)]),
      ),
    );

  // An optimistic update: `fileSetup` takes precedence over a preview that may be out of date.
  const type = TYPE_OPTIONS.find(([type]) => fileSetup[type].includes(name))?.[0] ?? column.type;
  const role = getColumnRole(column, fileSetup);
  return (
    <tr class={role}>
      <th scope="row">{name}</th>
      <td>
        {role === "target" ? (
          ROLE_LABELS.target
        ) : (
          <label class="checkbox-label">
            <input
              type="checkbox"
              aria-label={`Use ${name}`}
              checked={role === "feature"}
              onChange={(event) => setIncluded(event.currentTarget.checked)}
            />
            {ROLE_LABELS[role]}
          </label>
        )}
      </td>
      <td>
        <Select label={`Read ${name} as`} value={type} options={TYPE_OPTIONS} onChange={setType} />
      </td>
      <td class="secondary-text example-values">{column.examples.join(" · ")}</td>
      <td class="number">
        {column.missing_fraction > 0 ? formatPercent(column.missing_fraction) : "None"}
      </td>
    </tr>
  );
}

function getColumnRole({ name, role }: ColumnPreview, { ignore, keep }: FileSetup) {
  if (role === "target") return role;
  if (ignore.includes(name)) return "ignored";
  return keep.includes(name) ? "feature" : role;
}
