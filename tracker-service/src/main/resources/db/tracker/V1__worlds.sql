-- A running tracker. Its row is the lease on every world that it owns, so one write renews them all.
create table replica (
    id uuid primary key,
    target text not null,
    expires_at timestamptz not null
);

-- Shared by all worlds, so that an epoch keeps rising when a world is deleted and its name is used again.
create sequence epoch;

-- Dates that are compared with those in tickets are kept as tickets keep them: in milliseconds since 1970.
create function now_millis() returns bigint
    language sql volatile
    return floor(extract(epoch from clock_timestamp()) * 1000);

create table world (
    name text collate "C" primary key,
    created_at_millis bigint not null default now_millis(),
    address_sharing text not null check (address_sharing in ('anyone', 'friends', 'nobody')),
    gateway_budget_bytes_per_second bigint check (gateway_budget_bytes_per_second > 0),
    -- Rises with each change to the world, its channels or its ejections.
    version bigint not null default 1,
    owner uuid references replica on delete set null,
    epoch bigint not null default 0
);

create index world_by_owner on world (owner) where owner is not null;

create table channel (
    world text collate "C" not null references world on delete cascade,
    number smallint not null check (number between 0 and 15),
    name text collate "C" not null,
    radius double precision not null check (radius > 0),
    max_kbps integer not null check (max_kbps > 0),
    priority integer not null,
    primary key (world, number),
    unique (world, name)
);

-- Kept until every ticket and token that it revokes has expired.
create table ejection (
    world text collate "C" not null references world on delete cascade,
    player text collate "C" not null,
    revoked_through_millis bigint not null,
    world_version bigint not null,
    primary key (world, player)
);

create index ejection_by_version on ejection (world, world_version);
create index ejection_by_age on ejection (revoked_through_millis);
