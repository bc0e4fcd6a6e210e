-- Ids are compared byte by byte, so that the order of pages and of row locks never depends on a locale.
-- Rows that change often leave room in their page, so that an update seldom touches an index.

create table accounts (
    player        text collate "C" primary key,
    given_bytes   bigint not null check (given_bytes >= 0),
    taken_bytes   bigint not null check (taken_bytes >= 0),
    gateway_bytes bigint not null check (gateway_bytes >= 0),
    points        bigint not null check (points >= 0)
) with (fillfactor = 80);

create index lenders on accounts (given_bytes desc, player) where given_bytes > 0;

-- What a relay has carried for a source, by the receivers' word and by the source's. Its credit is the lesser.
create table pairs (
    relay          text collate "C" not null,
    source         text collate "C" not null,
    received_bytes bigint not null check (received_bytes >= 0),
    handed_bytes   bigint not null check (handed_bytes >= 0),
    primary key (relay, source),
    check (relay <> source)
) with (fillfactor = 80);

create index pairs_by_source on pairs (source, relay);

-- One row: the sums of erased accounts. With it, given and taken bytes always add up to the same.
create table erased (
    only_row    boolean primary key default true check (only_row),
    given_bytes numeric not null,
    taken_bytes numeric not null
);

insert into erased (given_bytes, taken_bytes) values (0, 0);

-- The rest only tells a repeat from news. It holds fingerprints in place of names, and is pruned.

create table tallies (
    reporter          uuid   not null,
    number            bigint not null,
    subject           bigint not null,
    bytes             bigint not null check (bytes >= 0),
    keep_until_millis bigint not null,
    primary key (reporter, number)
) with (fillfactor = 80);

create index tallies_by_expiry on tallies (keep_until_millis);

create table request_ids (
    id                uuid primary key,
    keep_until_millis bigint not null
);

create index request_ids_by_expiry on request_ids (keep_until_millis);
